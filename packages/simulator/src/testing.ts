import { onTestFinished } from "vitest";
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
