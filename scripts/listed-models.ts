import { realpathSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "esbuild";
import { LISTING } from "../packages/archive/src/prices/listed.ts";

export const LISTING_SOURCE = /\/archive\/src\/prices\/listed\.ts$/;

/** The folders of the libraries that the listing comes from, whose licences must travel with it. */
export const MODEL_LIBRARIES = ["@earendil-works/pi-ai", "@pydantic/genai-prices"].map((name) =>
  realpathSync(join(import.meta.dirname, "../packages/archive/node_modules", name)),
);

/** Bundles the table of models as data, without the libraries that it was taken from. */
export const listedModels: Plugin = {
  name: "listed-models",
  setup: (build) =>
    build.onLoad({ filter: LISTING_SOURCE }, () => ({
      contents: `export const LISTING = ${JSON.stringify(LISTING)};`,
    })),
};
