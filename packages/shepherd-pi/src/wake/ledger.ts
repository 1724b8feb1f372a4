/** One message of updates on its way to an answer. */
interface Flight {
  id: string;
  keys: string[];
  /** Pi has put it into the conversation. */
  logged: boolean;
  /** The latest request to the model held it. A compaction can take it out again. */
  requested: boolean;
  answered: boolean;
}

/** What has become of the updates that sources still hold. One that is listed nowhere is fresh. */
export interface Ledger {
  flight?: Flight;
  /** Their turn failed or was stopped. They start no turn of their own again, and ride with the next. */
  parked: string[];
  /** Their turn was answered and has settled. They are never shown again, and may be acknowledged. */
  delivered: string[];
}

export type LedgerEvent =
  | { type: "sent"; id: string; keys: string[] }
  | { type: "logged"; id: string }
  | { type: "requested"; ids: string[] }
  | { type: "replied"; stopReason: string }
  | { type: "settled" }
  /** A source holds these keys with this prefix, and no others. */
  | { type: "listed"; prefix: string; keys: string[] };

export const EMPTY_LEDGER: Ledger = { parked: [], delivered: [] };

export function nextLedger(ledger: Ledger, event: LedgerEvent): Ledger {
  const { flight, parked, delivered } = ledger;
  if (event.type === "listed") {
    const held = new Set(event.keys);
    const remains = (key: string) => held.has(key) || !key.startsWith(event.prefix);
    return { flight, parked: parked.filter(remains), delivered: delivered.filter(remains) };
  }
  if (event.type === "sent") {
    const { id, keys } = event;
    const others = parked.filter((key) => !keys.includes(key));
    return { flight: { id, keys, logged: false, requested: false, answered: false }, parked: others, delivered };
  }
  if (!flight) return ledger;
  switch (event.type) {
    case "logged":
      return { ...ledger, flight: { ...flight, logged: flight.logged || event.id === flight.id } };
    case "requested":
      return { ...ledger, flight: { ...flight, requested: event.ids.includes(flight.id) } };
    case "replied": {
      const answered = flight.answered || (flight.logged && flight.requested && event.stopReason === "stop");
      return { ...ledger, flight: { ...flight, answered } };
    }
    case "settled":
      return flight.answered
        ? { parked, delivered: [...delivered, ...flight.keys] }
        : { parked: [...parked, ...flight.keys], delivered };
  }
}

export function isFresh({ flight, parked, delivered }: Ledger, key: string): boolean {
  return !flight?.keys.includes(key) && !parked.includes(key) && !delivered.includes(key);
}
