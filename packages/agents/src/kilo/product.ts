import { homesOf } from "../opencode/homes.ts";
import type { Product } from "../opencode/product.ts";

export const KILO: Product = {
  kind: "kilo",
  homes: homesOf("kilo", "KILO_DB"),
  databaseVariable: "KILO_DB",
  titlePrefix: "Kilo CLI | ",
  bareTitle: "Kilo CLI",
  closingTool: "suggest",
};
