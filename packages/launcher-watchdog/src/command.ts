import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { messageOf } from "@shepherd/base/errors";
import { suggestName } from "@shepherd/base/nearest";
import { answering, completions } from "@shepherd/shepherd-pi/slash";
import { complementOf, isSameModel, nameOf } from "./models.ts";
import { type Models, reviewerFor } from "./reviewer.ts";
import { chooseModel } from "./settings.ts";

export interface Controls {
  isOn(): boolean;
  turn(on: boolean, ctx: ExtensionContext): void;
  check(ctx: ExtensionContext): void;
}

function describeReviewer(models: Models): string {
  try {
    const reviewer = reviewerFor(models);
    const itself = isSameModel(reviewer, models.model) ? ", which also does the work" : "";
    return `The reviewer is ${nameOf(reviewer)}${itself}.`;
  } catch (error) {
    return messageOf(error);
  }
}

function setModel(name: string | undefined, models: Models): string {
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
  chooseModel(model ? nameOf(model) : null);
  return describeReviewer(models);
}

export function registerWatchdogCommand(pi: ExtensionAPI, controls: Controls): void {
  pi.registerCommand("watchdog", {
    description: "Have changes reviewed by another model and type-checked: on, off, check or model",
    getArgumentCompletions: (typed) => completions(["on", "off", "check", "model", "status"], typed),
    handler: answering((args, ctx) => {
      const [word = "status", name, ...rest] = args.split(/\s+/).filter(Boolean);
      if (word === "model" && rest.length === 0) return setModel(name, ctx);
      if (name || !["on", "off", "check", "status"].includes(word)) {
        throw new Error("Use /watchdog on, off, check, status, or model [PROVIDER/ID | auto].");
      }
      if (word === "check") return controls.check(ctx);
      if (word !== "status") controls.turn(word === "on", ctx);
      return controls.isOn() ? `The watchdog is on. ${describeReviewer(ctx)}` : "The watchdog is off.";
    }),
  });
}
