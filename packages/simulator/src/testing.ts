import { rmSync } from "node:fs";
import { onTestFinished } from "vitest";
import { scratchDirectory } from "./files.ts";
import type { Script } from "./model/script.ts";
import { ScriptedModel } from "./model/scripted-model.ts";
import { World, type WorldOptions } from "./world/world.ts";

/** A world that closes when the running test ends. */
export async function testWorld(options?: WorldOptions): Promise<World> {
  const world = await World.start(options);
  onTestFinished(() => world.close());
  return world;
}

/** A model that closes when the running test ends. */
export async function testModel(script?: Script): Promise<ScriptedModel> {
  const model = await ScriptedModel.start(script);
  onTestFinished(() => model.close());
  return model;
}

/** A folder that goes when the running test ends. */
export function testFolder(): string {
  const folder = scratchDirectory();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export * from "./manual.ts";
export * from "./property.ts";
