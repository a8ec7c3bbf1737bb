/** First in, first out, in constant time: `Array.shift` is linear on long arrays. */
export class Queue<T> {
  #incoming: T[] = [];
  #outgoing: T[] = [];

  get length(): number {
    return this.#incoming.length + this.#outgoing.length;
  }

  push(item: T): void {
    this.#incoming.push(item);
  }

  pushFront(item: T): void {
    this.#outgoing.push(item);
  }

  shift(): T | undefined {
    if (this.#outgoing.length === 0) this.#outgoing = this.#incoming.splice(0).reverse();
    return this.#outgoing.pop();
  }
}
