// How far each update has got on its way to the model, as a pure state machine. An update is named by a key.

/** An update, and the wake message that carries it. */
export interface SentUpdate {
  key: string;
  wakeId: string;
  /** It was sent between two tool calls. Like a tool's result, it is delivered as soon as the model has read it. */
  joined?: boolean;
}

/** A turn of Pi's that has updates to deliver. */
interface DeliveryTurn {
  updates: SentUpdate[];
  /** A wake that Pi has yet to put into the conversation. Until it has, any reply belongs to an earlier turn. */
  unlogged: string | undefined;
  /** The wakes in the latest request to the model. A compaction can take one out again. */
  requested: string[];
  /** The wakes that were in a request to which the model replied. */
  seen: string[];
  /** The turn gave a final answer. */
  answered: boolean;
}

/** An update is dropped from this state once its source no longer lists it. */
export interface DeliveryState {
  turn?: DeliveryTurn;
  /** Their turn failed or was stopped. They start no turn of their own again, and are delivered by the next. */
  unanswered: SentUpdate[];
  /** A compaction removed them before the model had seen them, so each is sent in one more wake. */
  resent: string[];
  /** The model has seen them, and their turn has ended with an answer. They may be acknowledged. */
  delivered: string[];
}

export type DeliveryEvent =
  /** A turn begins. Without `wakeId`, all its updates are in wakes that the conversation already has. */
  | { type: "sent"; wakeId: string | undefined; updates: SentUpdate[] }
  /** A wake is added to the turn that Pi is in the middle of. */
  | { type: "joined"; wakeId: string; keys: string[] }
  | { type: "logged"; wakeId: string }
  | { type: "requested"; wakeIds: string[] }
  | { type: "replied"; stopReason: string }
  /** Pi has stopped working, with no retry to come. What an answered turn carried may now be acknowledged. */
  | { type: "turnEnded" }
  /** A source lists these keys with this prefix, and no others. */
  | { type: "listed"; prefix: string; keys: string[] };

export const NOTHING_SENT: DeliveryState = { unanswered: [], resent: [], delivered: [] };
const NEW_TURN: DeliveryTurn = { updates: [], unlogged: undefined, requested: [], seen: [], answered: false };

const keysOf = (updates: SentUpdate[]) => updates.map(({ key }) => key);

/** Whether the model took in its request, as against an error, an abort or a reply that was cut short. */
export function isWholeReply(stopReason: string): boolean {
  return stopReason === "stop" || stopReason === "toolUse";
}

function afterReply(state: DeliveryState, turn: DeliveryTurn, stopReason: string): DeliveryState {
  if (turn.unlogged || !isWholeReply(stopReason)) return state;
  const seen = [...new Set([...turn.seen, ...turn.requested])];
  const read = turn.updates.filter(({ joined, wakeId }) => joined && seen.includes(wakeId));
  const updates = turn.updates.filter((update) => !read.includes(update));
  return {
    ...state,
    turn: { ...turn, updates, seen, answered: turn.answered || stopReason === "stop" },
    delivered: [...state.delivered, ...keysOf(read)],
  };
}

function afterTurn(state: DeliveryState, { updates, seen, answered }: DeliveryTurn): DeliveryState {
  const resultOf = ({ key, wakeId }: SentUpdate) => {
    if (!answered) return "unanswered";
    if (seen.includes(wakeId)) return "delivered";
    return state.resent.includes(key) ? "unanswered" : "resent";
  };
  const withResult = (wanted: keyof DeliveryState) => updates.filter((update) => resultOf(update) === wanted);
  return {
    unanswered: [...state.unanswered, ...withResult("unanswered")],
    resent: [...state.resent, ...keysOf(withResult("resent"))],
    delivered: [...state.delivered, ...keysOf(withResult("delivered"))],
  };
}

export function nextDeliveryState(state: DeliveryState, event: DeliveryEvent): DeliveryState {
  const { turn, unanswered, resent, delivered } = state;
  if (event.type === "listed") {
    const listed = new Set(event.keys);
    const remains = (key: string) => listed.has(key) || !key.startsWith(event.prefix);
    return {
      turn,
      unanswered: unanswered.filter(({ key }) => remains(key)),
      resent: resent.filter(remains),
      delivered: delivered.filter(remains),
    };
  }
  if (event.type === "sent") {
    const { wakeId, updates } = event;
    const keys = keysOf(updates);
    const begun = { ...NEW_TURN, updates, unlogged: wakeId };
    return { ...state, turn: begun, unanswered: unanswered.filter(({ key }) => !keys.includes(key)) };
  }
  if (event.type === "joined") {
    const { wakeId, keys } = event;
    const updates = [...(turn?.updates ?? []), ...keys.map((key) => ({ key, wakeId, joined: true }))];
    return { ...state, turn: { ...NEW_TURN, ...turn, updates, unlogged: wakeId } };
  }
  if (!turn) return state;
  switch (event.type) {
    case "logged":
      return event.wakeId === turn.unlogged ? { ...state, turn: { ...turn, unlogged: undefined } } : state;
    case "requested":
      return { ...state, turn: { ...turn, requested: event.wakeIds } };
    case "replied":
      return afterReply(state, turn, event.stopReason);
    case "turnEnded":
      return afterTurn(state, turn);
  }
}

/** Whether the update is reason enough to start a turn. */
export function needsWake({ turn, unanswered, delivered }: DeliveryState, key: string): boolean {
  return ![...(turn?.updates ?? []), ...unanswered].some((sent) => sent.key === key) && !delivered.includes(key);
}
