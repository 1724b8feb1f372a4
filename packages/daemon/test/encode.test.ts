import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { encodeReply } from "../src/api/server/encode.ts";

const TEXT = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom('"agents":[0]', '\\"agents":[0]', "\ud800"));
const few = (item) => fc.array(item, { maxLength: 3 });
const FILES = few(fc.record({ path: TEXT, agents: few(fc.record({ name: TEXT })), conflict: fc.boolean() }));
const ENTRY = fc.record({ agent: fc.record({ title: TEXT, agents: fc.constant([]) }), files: FILES });

test.each([
  ["files", fc.record({ files: FILES, more: fc.boolean() })],
  ["digest", fc.record({ since: TEXT, agents: few(ENTRY) })],
])("a reply of %s has the bytes that `JSON.stringify` gives", async (name, replies) => {
  const property = fc.property(replies, (reply) => {
    expect(Buffer.from(encodeReply(name, reply)).toString()).toBe(`${JSON.stringify(reply)}\n`);
  });
  await checkProperty(property);
});
