export interface ModelFacts {
  provider: string;
  id: string;
  reasoning: boolean;
  /** Dollars for a million tokens. */
  cost: { output: number };
}

const FAMILIES = [/claude/, /gpt|codex|\bo\d/, /gemini/];
const SMALL = /\b(mini|nano|lite|haiku|flash|spark|small|oss)\b/;
/** Dollars for a million output tokens. Models above this are too slow and costly to run after every turn. */
const TOO_COSTLY = 100;

export const nameOf = ({ provider, id }: ModelFacts) => `${provider}/${id}`;

const bareId = ({ id }: ModelFacts) => id.slice(id.lastIndexOf("/") + 1).toLowerCase();
const majorFamily = (model: ModelFacts) => FAMILIES.find((family) => family.test(bareId(model)))?.source;
const familyOf = (model: ModelFacts) => majorFamily(model) ?? /^[a-z]*/.exec(bareId(model))?.[0];

/** `4.6` for `claude-opus-4-6` and `gpt-4.6`; a date after the major number is no minor one. */
function versionOf(model: ModelFacts): number {
  const [, major = 0, minor = 0] = /(\d+)(?:[.-](\d{1,2})(?!\d))?/.exec(bareId(model)) ?? [];
  return Number(major) + Number(minor) / 100;
}

/** Whether the two are one model, even if it is reached through different providers. */
export const isSameModel = (a: ModelFacts, b: ModelFacts | undefined) => b !== undefined && bareId(a) === bareId(b);

/** The model least likely to share `current`'s blind spots: a strong, recent one of another family. */
export function complementOf<Model extends ModelFacts>(current: ModelFacts | undefined, available: Model[]) {
  const merits = (model: Model) => [
    Number(!current || familyOf(model) !== familyOf(current)),
    Number(model.cost.output < TOO_COSTLY),
    Number(!SMALL.test(bareId(model))),
    Number(model.reasoning),
    Number(majorFamily(model) !== undefined),
    versionOf(model),
    model.cost.output,
  ];
  const ranked = available
    .filter((model) => !isSameModel(model, current))
    .map((model) => ({ model, merits: merits(model) }))
    .sort((a, b) => b.merits.map((merit, index) => merit - (a.merits[index] ?? 0)).find(Boolean) ?? 0);
  return ranked[0]?.model;
}
