// Two soft notes when a live turn comes, for a player who has asked for them.

const isWanted = () => document.cookie.includes("sound=on");
let audio;

export function chime() {
  if (!isWanted()) return;
  audio ??= new AudioContext();
  audio.resume();
  [660, 880].forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.12;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.4);
  });
}

function offer() {
  const box = document.getElementById("sound");
  if (!box) return;
  box.closest("label").hidden = false;
  box.checked = isWanted();
}

document.addEventListener("htmx:load", offer);
document.addEventListener("change", ({ target }) => {
  if (target.id !== "sound") return;
  document.cookie = `sound=${target.checked ? "on" : "off"}; path=/; max-age=31536000; samesite=lax`;
  chime();
});
