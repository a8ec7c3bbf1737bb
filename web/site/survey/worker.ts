/** Reads a file away from the page's thread, since a long one takes a while. */

import { read, type Settings } from "./reading.js";

self.onmessage = ({ data }: MessageEvent<{ text: string; settings: Settings }>) =>
  self.postMessage(read(data.text, data.settings));
