// Garmin's FIT.
import { invalidFile } from "../../errors.js";
import { checkFilePoints, checkTrackCount } from "../limits.js";
import { type Content, numberLaps, Recording } from "../recording.js";
import { eachMessage, type Message } from "./messages.js";

const KINDS = { lap: 19, record: 20, course: 31 };
const RECORD = { lat: 0, lon: 1, altitude: 2, speed: 6, accuracy: 31, enhancedSpeed: 73, enhancedAltitude: 78 };
const LAP_START = 2;
const COURSE_NAME = 5;
const UNIX_TIME_OF_ZERO = 631_065_600;
const DEGREES_PER_SEMICIRCLE = 180 / 2 ** 31;

function addRecord(recording: Recording, record: Message): void {
  const [lat, lon] = [RECORD.lat, RECORD.lon].map((field) => record.number(field, true) * DEGREES_PER_SEMICIRCLE);
  // Such a record holds only other sensors' readings.
  if (Number.isNaN(lat + lon)) return;
  const either = (enhanced: number, plain: number): number => {
    const value = record.number(enhanced);
    return Number.isNaN(value) ? record.number(plain) : value;
  };
  const z = either(RECORD.enhancedAltitude, RECORD.altitude) / 5 - 500;
  recording.add(lon, lat, z, record.time + UNIX_TIME_OF_ZERO, record.number(RECORD.accuracy));
  recording.set("speed", either(RECORD.enhancedSpeed, RECORD.speed) / 1000);
}

/** Several files may be chained into one, and each with positions is a track. */
export function read(content: Content): Recording[] {
  const { buffer, byteOffset, byteLength } = content as Uint8Array;
  const recordings: Recording[] = [];
  let [rest, points] = [new Uint8Array(buffer, byteOffset, byteLength), 0];
  while (String.fromCharCode(...rest.subarray(8, 12)) === ".FIT") {
    const recording = Object.assign(new Recording("degrees"), { speedScale: 1 });
    const lapStarts: number[] = [];
    const size = eachMessage(rest, (message) => {
      const { kind } = message.definition;
      if (kind === KINDS.record) addRecord(recording, message);
      else if (kind === KINDS.lap) lapStarts.push(message.number(LAP_START) + UNIX_TIME_OF_ZERO);
      else if (kind === KINDS.course)
        recording.name = new TextDecoder().decode(message.bytes(COURSE_NAME)).split("\0")[0];
    });
    numberLaps(recording, lapStarts.slice(1).filter(Number.isFinite));
    [rest, points] = [rest.subarray(size), points + recording.length];
    checkFilePoints(points);
    checkTrackCount(recordings.push(recording));
  }
  if (points > 0) return recordings;
  throw invalidFile("This FIT file holds no positions.");
}
