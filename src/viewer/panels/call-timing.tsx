import type { Session } from "../session.js";
import { Select } from "./controls.js";

const LEADS = [1, 1.5, 2, 3, 4, 6].map((lead) => [lead, `${lead} s`] as const);
const RATES = [130, 160, 200, 240, 300].map((rate) => [rate, `${rate} words/min`] as const);

/** For playback and for following alike. */
export function CallTimingFields({ session }: { session: Session }) {
  const { lead, rate } = session.timing;
  return (
    <div class="call-timing">
      <Select label="Lead" value={lead} options={LEADS} onChoose={(chosen) => session.retime({ lead: chosen, rate })} />
      <Select
        label="Voice"
        value={rate}
        options={RATES}
        onChoose={(chosen) => session.retime({ lead, rate: chosen })}
      />
    </div>
  );
}
