function scramble(rounds) {
  let state = 2463534242;
  let hash = 0;
  for (let i = 0; i < rounds; i++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    hash = (hash * 31 + (state & 255)) | 0;
  }
  return hash;
}
console.log(scramble(3e8));
