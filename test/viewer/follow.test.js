import { setTimeout } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { DEVICES, driven, fixesOf } from "../../bench/drives.js";
import { syntheticRoad } from "../../bench/synthetic.js";
import { prepareStage } from "../../src/beamng/stage/prepare.js";
import { fromGeographic } from "../../src/driveline/projection.js";
import { loadStyle } from "../../src/index.js";
import { Editor } from "../../src/viewer/model/editor.js";
import { Following } from "../../src/viewer/model/following.js";
import { describeWithBrowser } from "../support/browser.js";
import { scratchFile } from "../support/command.js";
import { left, right, straight } from "../support/notebooks.js";
import { csvOf, onEarth } from "../support/tracks.js";
import { callsOn, press, useViewer } from "../support/viewer.js";

const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
const poll = (read) => expect.poll(read, { timeout: 60_000 });

function degreesOf(pieces) {
  const { x, y } = syntheticRoad(pieces);
  return onEarth(
    x.map((_, i) => [x[i], y[i]]),
    50,
    7,
  );
}

/** Gives the page a voice that notes each line in `said`, and fails on those that match `fails`. */
const installVoice = (page, fails = "^$") =>
  page.evaluate((fails) => {
    window.said = [];
    window.SpeechSynthesisUtterance = class {
      constructor(text) {
        this.text = text;
      }
    };
    speechSynthesis.getVoices = () => [{ localService: true, lang: "en-GB" }];
    speechSynthesis.speak = (utterance) => {
      window.said.push(utterance.text);
      window.setTimeout(() => utterance[new RegExp(fails).test(utterance.text) ? "onerror" : "onend"]?.(), 300);
    };
    speechSynthesis.dispatchEvent(new Event("voiceschanged"));
  }, fails);

describe("following the car", () => {
  const bends = Array.from({ length: 8 }, (_, i) => [straight(250), (i % 2 ? left : right)(50, 60)]).flat();
  const [lat, lon] = [0, 1].map((axis) => degreesOf(bends).map((place) => place[axis]));
  const stage = prepareStage({ lines: [fromGeographic({ lat, lon })], track: 0, options: { style: loadStyle() } });
  const { road } = stage;

  /** Seconds from the end of each call to its corner, with a voice that takes `secondsFor(text)`. */
  function leadsWith(secondsFor) {
    const editor = new Editor(stage);
    const fixes = fixesOf(road, driven(road), { ...DEVICES.sim, hertz: 10 });
    let [now, speech] = [0];
    const ends = [];
    const say = (text, _language, _speed, onEnd) => (speech = { onEnd, at: now + secondsFor(text) });
    const following = new Following(editor, { whySilent() {}, say, hush: () => (speech = undefined) });
    for (const [i, { time, along }] of fixes.entries()) {
      now = time;
      if (speech?.at <= now) {
        const { row } = following.speaker.unsaid[0];
        if (row) ends.push(fixes.find((fix) => fix.along >= row.start).time - now);
        speech.onEnd();
        speech = undefined;
      }
      if (i % 10 === 0) following.take({ time, lat: road.at(along).lat, lon: road.at(along).lon });
      following.wait(time);
    }
    return ends;
  }

  it("learns that a voice is slower than its rate", () => {
    const leads = leadsWith((text) => 0.7 * text.split(" ").length);
    expect(leads).toHaveLength(8);
    expect(leads[0]).toBeLessThan(1.3);
    expect(leads[6]).toBeGreaterThan(1.5);
  });

  it("does not wait for a voice that hangs", () => {
    let lines = 0;
    expect(leadsWith(() => (++lines === 2 ? Infinity : 0.9))).toHaveLength(7);
  });
});

describeWithBrowser("the page as a co-driver", () => {
  const view = useViewer();
  const DEGREES = degreesOf([
    straight(140),
    left(40, 70),
    straight(110),
    right(40, 70),
    straight(400),
    left(30, 90),
    straight(50),
  ]);
  const stage = () => [scratchFile("bends.csv", csvOf("lat,lon", DEGREES.map(String)))];
  const at = (metres) => ({ latitude: DEGREES[metres >> 1][0], longitude: DEGREES[metres >> 1][1], accuracy: 5 });
  const said = (page) => page.evaluate(() => window.said);

  it("shows and speaks the calls at the emulated position, keeps the screen on, and says when it is lost", async () => {
    const page = await view(stage(), { ...PHONE, permissions: ["geolocation"], geolocation: at(0) });
    const calls = await callsOn(page);
    await installVoice(page);
    await page.evaluate(() => {
      window.locks = 0;
      navigator.wakeLock.request = async () => ({ count: window.locks++, release: () => window.locks-- });
    });
    await press(page, "Follow");
    const sign = () => page.locator(".sign").innerText();
    await poll(sign).toBe("At 0.00 km, ±5 m");
    expect(await page.locator(".following").innerText()).toContain("on a recce");
    expect(await page.evaluate(() => window.locks)).toBe(1);

    const cues = () => page.locator(".following .cue > span:last-child").allInnerTexts();
    let shown;
    for (let metres = 0; metres < 330; metres += 6) {
      await page.context().setGeolocation(at(metres));
      await setTimeout(250);
      if (metres === 144) shown = await cues();
    }
    expect(shown).toEqual(calls.slice(0, 2));
    const notes = (await said(page)).filter((text) => calls.includes(text));
    expect(notes).toEqual(calls.slice(0, 2));

    await page.context().setGeolocation(null);
    await poll(sign).toBe("Position lost: no calls");
    await poll(async () => (await said(page)).at(-1)).toBe("position lost, no notes");
    expect(await cues()).toEqual([]);
    await press(page, "Stop");
    await poll(() => page.evaluate(() => window.locks)).toBe(0);
  });

  it("says that the position is refused, that the car is elsewhere, or that the line has no place on Earth", async () => {
    const refused = await view(stage(), { ...PHONE, permissions: [] });
    await press(refused, "Follow");
    await poll(() => refused.getByRole("alert").innerText()).toContain("The position was refused");

    const geolocation = { latitude: 49.99, longitude: 7 };
    const elsewhere = await view(stage(), { permissions: ["geolocation"], geolocation });
    await press(elsewhere, "Follow");
    await poll(() => elsewhere.getByRole("alert").innerText()).toBe("1.1 km off the route: no calls");

    const inMetres = await view();
    await press(inMetres, "Follow");
    expect(await inMetres.getByRole("alert").innerText()).toContain("no place on Earth");
  });

  it("plays on after a speech error, and on a phone shows the words of each call that it speaks", async () => {
    const page = await view([], PHONE);
    const calls = await callsOn(page);
    await installVoice(page, "^and four right");
    await page.evaluate(() => {
      const speak = speechSynthesis.speak;
      window.unseen = [];
      speechSynthesis.speak = (utterance) => {
        speak(utterance);
        const shows = (words) => words.textContent === utterance.text && words.checkVisibility();
        const isShown = () => [...document.querySelectorAll(".cue > span")].some(shows);
        requestAnimationFrame(() => isShown() || window.unseen.push(utterance.text));
      };
    });
    await page.locator(".row").first().tap();
    await press(page, "Play");
    await page.getByLabel("Speed").selectOption({ label: "4×" });
    await poll(async () => (await said(page)).slice(0, 6)).toEqual(calls.slice(0, 6));
    expect(await page.evaluate(() => window.unseen)).toEqual([]);
  });
});
