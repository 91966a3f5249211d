// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). Browsers offer theirs only over https or on
// localhost, and a phone that joins a trial over the home network has neither.

const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) {
  if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
}
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));
const BLOCK = 64;

const turn = (word, by) => (word >>> by) | (word << (32 - by));

function padded(bytes) {
  const message = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  message.set([...bytes, 0x80]);
  const view = new DataView(message.buffer);
  view.setUint32(message.length - 4, bytes.length * 8);
  return view;
}

function compress(state, words) {
  for (let i = 16; i < 64; i++) {
    const [x, y] = [words[i - 15], words[i - 2]];
    const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
    words[i] = (words[i - 16] + words[i - 7] + mixed) | 0;
  }
  const end = words.reduce(([a, b, c, d, e, f, g, h], word, i) => {
    const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[i] + word;
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }, state);
  return state.map((word, i) => (word + end[i]) | 0);
}

// Both take and give arrays of bytes.
export function sha256(bytes) {
  const message = padded(bytes);
  let state = START;
  for (let at = 0; at < message.byteLength; at += BLOCK) {
    state = compress(state, Array.from({ length: 16 }, (_, i) => message.getInt32(at + 4 * i)));
  }
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 0xff));
}

export function hmac(key, bytes) {
  const short = key.length > BLOCK ? sha256(key) : key;
  const masked = (mask) => Array.from({ length: BLOCK }, (_, i) => (short[i] ?? 0) ^ mask);
  return sha256([...masked(0x5c), ...sha256([...masked(0x36), ...bytes])]);
}
