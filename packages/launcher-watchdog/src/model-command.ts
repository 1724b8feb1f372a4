import { messageOf } from "@shepherd/base/errors";
import { suggestName } from "@shepherd/base/nearest";
import { complementOf, isSameModel, nameOf } from "./models.ts";
import { type Models, reviewerFor } from "./reviewer.ts";
import { changeSettings, Level, readSettings } from "./settings.ts";

export function describeReviewer(models: Models): string {
  try {
    const reviewer = reviewerFor(models);
    const itself = isSameModel(reviewer, models.model) ? ", which also does the work" : "";
    return `The reviewer is ${nameOf(reviewer)}${itself}.`;
  } catch (error) {
    return messageOf(error);
  }
}

/** `/watchdog model`: chooses the reviewer or, with no name, suggests one. */
export function setModel(name: string | undefined, models: Models): string {
  const available = models.modelRegistry.getAvailable();
  if (name === undefined) {
    const suggested = complementOf(models.model, available);
    if (!suggested) return describeReviewer(models);
    const suggestion = `To complement ${models.model?.id ?? "this Pi"}, try /watchdog model ${nameOf(suggested)}`;
    const elsewhere =
      suggested.provider === models.model?.provider ? "" : `, which sends diffs to ${suggested.provider}`;
    return `${describeReviewer(models)} ${suggestion}${elsewhere}`;
  }
  // A model's id alone means the provider in use. Another provider has to be named.
  const named = (wanted: string) => available.find((one) => nameOf(one) === wanted);
  const model = named(name) ?? named(`${models.model?.provider}/${name}`);
  if (!model && name !== "auto") {
    const names = available.map(nameOf);
    const close = names.find((one) => one.endsWith(`/${name}`)) ?? suggestName(name, names);
    throw new Error(`No available model is called ${name}. ${close ? `Did you mean ${close}?` : "/model lists them."}`);
  }
  if (model && isSameModel(model, models.model)) throw new Error(`${name} does the work here. Choose another model.`);
  changeSettings({ model: model ? nameOf(model) : null });
  return describeReviewer(models);
}

/** `/watchdog thinking`: chooses how hard the reviewer thinks or, with no level, tells that. */
export function setThinking(level: string | undefined): string {
  if (level !== undefined) {
    const thinking = Level.safeParse(level).data;
    if (!thinking) throw new Error(`${level} is no thinking level. Use one of ${Level.options.join(", ")}.`);
    changeSettings({ thinking });
  }
  return `The reviewer's thinking level is ${readSettings().thinking}.`;
}
