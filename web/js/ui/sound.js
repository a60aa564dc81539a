import { preferences } from "./preferences.js";

/** Pitches in hertz, played one after another. */
const TUNES = {
  move: [220],
  turn: [392, 587],
  news: [523, 415, 330],
  end: [392, 494, 587, 784],
  lowTime: [880, 880, 880],
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  // Browsers allow no sound before the first click or key.
  if (preferences.get("muted") || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
  for (const [index, frequency] of TUNES[name].entries()) {
    const start = audio.currentTime + 0.085 * index;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.16, start).exponentialRampToValueAtTime(0.001, start + 0.22);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.24);
  }
}
