// The author's music, and soft sounds that are synthesised so that they need no audio file.

/** The pitches of each tune in hertz, and the seconds for which each note rings. */
const TUNES = {
  move: { pitches: [330], seconds: 0.05 },
  victory: { pitches: [523, 659, 784], seconds: 0.3 },
  medal: { pitches: [523, 659, 784, 1047, 1319], seconds: 0.6 },
  ending: { pitches: [392, 523, 659, 784, 659, 784, 1047, 1319, 1568], seconds: 0.9 },
};

/** @typedef {keyof typeof TUNES} Tune */

/** @type {AudioContext | undefined} */
let audio;

/** @param {Tune} tune */
export function playTune(tune) {
  audio ??= new AudioContext();
  // A phone suspends the audio for a call, or while the page is out of sight.
  if (audio.state !== "running") audio.resume();
  const { pitches, seconds } = TUNES[tune];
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

const music = document.querySelector("audio");
let [wantsMusic, wasTouched] = [false, false];

/** Has the music wait for the player's first touch, and pause while the page is out of sight. */
export function listenForMusic() {
  for (const touch of ["pointerup", "keyup"]) {
    addEventListener(touch, () => {
      wasTouched = true;
      playMusic(wantsMusic);
    });
  }
  document.addEventListener("visibilitychange", () => playMusic(wantsMusic));
}

/** @param {boolean} isWanted */
export function playMusic(isWanted) {
  wantsMusic = isWanted;
  if (!(isWanted && wasTouched) || document.hidden) music?.pause();
  // A browser that cannot play it, or not yet, leaves the game silent.
  else if (music?.paused) music.play().catch(() => {});
}
