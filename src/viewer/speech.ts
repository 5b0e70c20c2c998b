// The browser's speech, as the player's voice.
import type { Voice } from "./model/speaker.js";

const WORDS_RATE = 1.35;
/** A voice that has not finished in this time never will, and the marker must not wait for it. */
const PATIENCE_MS = { atLeast: 5000, perCharacter: 200 };
/** A voice that fails so many times running is left alone for a while, and then tried again. */
const FAILING = { times: 3, restMs: 10_000 };

let installed: SpeechSynthesisVoice[] = [];

/** Browsers list their voices only some time after they are first asked for them. */
export function loadVoices(): void {
  const load = (): void => {
    installed = globalThis.speechSynthesis?.getVoices() ?? [];
  };
  globalThis.speechSynthesis?.addEventListener("voiceschanged", load);
  load();
}

/** Firefox on Linux calls none of the system's own voices local. */
const isOnDevice = ({ localService, voiceURI }: SpeechSynthesisVoice): boolean =>
  localService || /^urn:moz-tts:speechd:/.test(voiceURI);

/** The best voice for a tag such as `de` or `en-GB`. Only one on this device will do: the others send the text away. */
export function voiceFor(language: string, voices: readonly SpeechSynthesisVoice[]): SpeechSynthesisVoice | undefined {
  // Styles say "no" for Norwegian, and most voices "nb".
  const partsOf = (tag: string): string[] =>
    tag
      .toLowerCase()
      .replace(/^no(?![a-z])/, "nb")
      .split(/[-_]/);
  const [wanted, region] = partsOf(language);
  const merit = (voice: SpeechSynthesisVoice): number =>
    // eSpeak lists a hundred variants of each voice, such as "English+whisper".
    (region && partsOf(voice.lang)[1] === region ? 4 : 0) + (voice.default ? 2 : 0) + (/\+/.test(voice.name) ? 0 : 1);
  const fitting = voices.filter((voice) => isOnDevice(voice) && partsOf(voice.lang)[0] === wanted);
  return fitting.sort((a, b) => merit(b) - merit(a)).at(0);
}

export class DeviceVoice implements Voice {
  /** Held here too because a browser may collect an utterance before its end, and then never report that. */
  #utterance: SpeechSynthesisUtterance | undefined;
  #patience = 0;
  #failures = 0;
  #failedAt = 0;
  #chosen: { language: string; among: unknown; voice?: SpeechSynthesisVoice } | undefined;

  whySilent(language: string): string | undefined {
    const isResting = this.#failures >= FAILING.times && performance.now() - this.#failedAt < FAILING.restMs;
    if (isResting) return "This browser's voice keeps failing, so the calls are only shown for now.";
    if (this.#voice(language)) return undefined;
    const name = new Intl.DisplayNames("en", { type: "language" }).of(language);
    return `This browser has no offline voice for ${name}, so the calls are only shown.`;
  }

  say(text: string, language: string, speed: number, onEnd: () => void): void {
    const voice = this.#voice(language);
    const rate = WORDS_RATE * speed;
    const end = (hasFailed: boolean): void => {
      this.#failures = hasFailed ? this.#failures + 1 : 0;
      this.#failedAt = performance.now();
      if (hasFailed) this.hush();
      else this.#release();
      onEnd();
    };
    this.#utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice?.lang, rate });
    this.#utterance.onend = () => end(false);
    this.#utterance.onerror = () => end(true);
    this.#patience = window.setTimeout(() => end(true), PATIENCE_MS.atLeast + PATIENCE_MS.perCharacter * text.length);
    speechSynthesis.speak(this.#utterance);
  }

  hush(): void {
    this.#release();
    globalThis.speechSynthesis?.cancel();
  }

  #release(): void {
    clearTimeout(this.#patience);
    if (this.#utterance) Object.assign(this.#utterance, { onend: null, onerror: null });
    this.#utterance = undefined;
  }

  /** It is asked for at every frame, and some systems list thousands of voices. */
  #voice(language: string): SpeechSynthesisVoice | undefined {
    if (this.#chosen?.language !== language || this.#chosen.among !== installed) {
      this.#chosen = { language, among: installed, voice: voiceFor(language, installed) };
    }
    return this.#chosen.voice;
  }
}
