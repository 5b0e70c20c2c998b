// The device's position and its screen, for as long as the page follows the car. Nothing here stores or sends a position.

import type { Following } from "./model/following.js";

const TICK_MS = 100;
/** In seconds: a fix that claims to be older has a clock of its own. */
const OLDEST_FIX = 0.9;
/** Some phones report nothing while they stand, so one that is slower than this, in m/s, is asked again this often. */
const STANDING = { speed: 3, askAfterSeconds: 1.5 };
const EXACT: PositionOptions = { enableHighAccuracy: true, maximumAge: 0 };

const now = (): number => Date.now() / 1000;

/** Feeds `following` with positions and the passing time, until the returned function is called. */
export function watchPosition(following: Following, onChange: () => void): () => void {
  const { geolocation } = navigator;
  if (!isSecureContext || !geolocation) {
    following.refusal = isSecureContext ? "unsupported" : "insecure";
    onChange();
    return () => {};
  }
  let [askedAt, isWatched] = [Infinity, true];
  const onPosition = ({ coords, timestamp }: GeolocationPosition): void => {
    if (!isWatched) return;
    const { latitude: lat, longitude: lon, speed, accuracy } = coords;
    const age = now() - timestamp / 1000;
    following.take({ time: now() - (age > 0 && age < OLDEST_FIX ? age : 0), lat, lon, speed, accuracy });
    askedAt = now();
  };
  // Any other failure shows as a lost position, and may pass.
  const onFailure = ({ code, PERMISSION_DENIED }: GeolocationPositionError): void => {
    if (code === PERMISSION_DENIED) following.refusal = "refused";
  };
  const watch = geolocation.watchPosition(onPosition, onFailure, EXACT);
  const ticks = setInterval(() => {
    if (now() - askedAt > STANDING.askAfterSeconds && Math.abs(following.speaker.codriver.speed) < STANDING.speed) {
      askedAt = Infinity;
      geolocation.getCurrentPosition(onPosition, onFailure, EXACT);
    }
    following.wait(now());
    onChange();
  }, TICK_MS);
  return () => {
    isWatched = false;
    clearInterval(ticks);
    geolocation.clearWatch(watch);
  };
}

/** Keeps the screen on until the returned function is called, and tells whether that worked. */
export function keepAwake(onResult: (isAwake: boolean) => void): () => void {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  // A browser lets go of the lock whenever the page is hidden.
  const request = (): void => {
    if (document.hidden) return;
    lock = Promise.resolve(navigator.wakeLock?.request("screen")).catch(() => undefined);
    lock.then((held) => onResult(held !== undefined));
  };
  request();
  document.addEventListener("visibilitychange", request);
  return () => {
    document.removeEventListener("visibilitychange", request);
    lock?.then((held) => held?.release());
  };
}
