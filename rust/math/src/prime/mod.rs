//! Random primes and safe primes.
//!
//! This is the one exception to constant time. The sieve divides and indexes by a secret starting
//! point, and the search branches on each candidate's verdict. The powers are still constant-time.

mod primality;
mod search;
mod sieve;

pub use primality::is_probable_prime_vartime;
pub use search::{PrimeSearch, PrimeShape};
