// A soft click, synthesised so that the page carries no audio file.

import { find } from "./dom.js";

/** @type {AudioContext | undefined} */
let audio;

/**
 * Plays one short note for each pitch, in hertz, if the player has turned the sound on.
 * @param {number[]} pitches
 * @param {number} seconds
 */
function play(pitches, seconds) {
  if (!find("#sound", HTMLInputElement).checked) return;
  audio ??= new AudioContext();
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * 0.1;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + seconds);
  }
}

export function playClick() {
  play([330], 0.05);
}

export function playVictory() {
  play([523, 659, 784], 0.3);
}
