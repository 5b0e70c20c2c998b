const WORDS_RATE = 1.35;

/** Only a voice on this device will do: the others send the text to a server. */
function localVoice(): SpeechSynthesisVoice | undefined {
  const voices = globalThis.speechSynthesis?.getVoices().filter(({ localService }) => localService) ?? [];
  return voices.find(({ lang }) => lang.startsWith("en")) ?? voices[0];
}

export const canSpeak = (): boolean => localVoice() !== undefined;

export function hush(): void {
  globalThis.speechSynthesis?.cancel();
}

export function say(text: string, pace: number): void {
  const voice = localVoice();
  if (!voice) return;
  // A call that comes after its corner misleads, so a backlog is dropped.
  if (speechSynthesis.pending) hush();
  const rate = WORDS_RATE * Math.sqrt(pace);
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate }));
}
