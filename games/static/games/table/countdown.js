// Counts on the server's time, so that a phone whose own clock is wrong shows the right figure.

const URGENT = 10;
let timer;

export function runCountdown() {
  clearInterval(timer);
  const face = document.getElementById("countdown");
  if (!face) return;
  const { deadline, now, from } = face.dataset;
  const end = Date.now() + Date.parse(deadline) - Date.parse(now);

  function tick() {
    const left = Math.max(0, Math.floor((end - Date.now()) / 1000));
    face.hidden = left > Number(from);
    face.classList.toggle("urgent", left <= URGENT);
    face.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
  tick();
  timer = setInterval(tick, 250);
}
