import * as z from "zod";
import { calls, streams } from "./routes.ts";

/** One JSON Schema for the whole socket API: a property for each route, with its `request` and its `response` or `event`. */
export function apiSchema(): unknown {
  const routes = Object.entries({ ...calls, ...streams }).map(([name, parts]) => [name, z.object(parts)]);
  const api = z.object(Object.fromEntries(routes)).meta({ title: "Shepherd's socket API, version 1" });
  // The input side leaves defaults optional and objects open to fields that a later release adds.
  return z.toJSONSchema(api, {
    io: "input",
    override({ jsonSchema }) {
      if (jsonSchema.format === "date-time") delete jsonSchema.pattern;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
}
