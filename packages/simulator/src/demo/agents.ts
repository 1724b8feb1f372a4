import type { ScriptedAgent } from "../agents/scripted-agent.ts";
import type { Kind } from "../kinds.ts";
import type { PaneAgent } from "../world/pane-agent.ts";
import type { World } from "../world/world.ts";

const TEST_OUTPUT = [
  "✓ cart.test.ts (14 tests)",
  "✗ checkout.test.ts > charges once when the request is retried",
  "  expected 1 charge, got 2",
  "Tests: 1 failed, 31 passed",
].join("\n");

const FIX_PLAN = ["Find where the key is made", "Derive it from the order", "Run the tests"];
const KEY_OF = "const keyOf = (order) => order.id;\n\nexport { charge, keyOf };";
const REFUNDS_TABLE = 'const refunds = table("refunds", {\n  orderId: text(),\n});\n\nexport { orders, refunds };';

export type DemoAgents = ReturnType<typeof addDemoAgents>;

/** Five agents, one of each kind, part of the way through an afternoon's work on a web shop. */
export function addDemoAgents(world: World) {
  const add = (kind: Kind, name: string, minutesAgo: number, history: (agent: ScriptedAgent) => unknown): PaneAgent => {
    let lagMs = minutesAgo * 60_000;
    const agent = world.addAgent({ kind, name, cwd: "code/shop", history, now: () => Date.now() - lagMs });
    lagMs = 0;
    return agent;
  };

  const planner = add("pi", "planner", 26, (agent) =>
    agent
      .turn("Plan the 2.4 release.", "Three jobs: fix the double charge, add the refunds table, translate the guide.")
      .title("Plan release 2.4"),
  );
  const reviewer = add("codex", "reviewer", 9, (agent) =>
    agent
      .prompt("Review the checkout branch before we merge it.")
      .tool("git diff --stat main", "src/checkout.ts | 48 ++++++++----\nsrc/payments.ts | 12 ++-", {
        say: "I'll read the diff, then run the tests.",
      })
      .tool("npm test", TEST_OUTPUT, { exitCode: 1 })
      .answer(
        "Do not merge yet: a retried request charges the card twice.\n\n" +
          "src/checkout.ts:41 makes a new idempotency key on every attempt. Derive it from the order id instead.",
      )
      .title("Review the checkout branch"),
  );
  const builder = add("claude", "builder", 2, (agent) =>
    agent
      .prompt("Fix the double charge that the review found.")
      .title("Fix the double charge")
      .tool("rg -n idempotencyKey src", "src/checkout.ts:41:  const idempotencyKey = randomUUID();")
      .edit("src/checkout.ts", "const idempotencyKey = randomUUID();", "const idempotencyKey = keyOf(order);")
      .edit("src/payments.ts", "export { charge };", KEY_OF)
      .plan(FIX_PLAN, 2)
      .toolCall("npm test", { say: "The key now comes from the order id. Running the tests." }),
  );
  const migrator = add("opencode", "migrator", 4, (agent) =>
    agent
      .prompt("Add a refunds table and migrate staging.")
      .title("Add the refunds table")
      .edit("src/schema.ts", "export { orders };", REFUNDS_TABLE)
      .edit("src/payments.ts", "export { charge };", "export { charge, refund };")
      .tool("npm run db:generate", "Wrote migrations/0007_refunds.sql")
      .toolCall("npm run db:migrate -- --env staging", {
        say: "The migration is written. Next I apply it to staging.",
      }),
  );
  const translator = add("gemini", "translator", 14, (agent) =>
    agent
      .prompt("導入ガイドを日本語に翻訳してください。")
      .edit("docs/ja/guide.md", "# Guide", "# 導入ガイド")
      .answer("翻訳しました。docs/ja/guide.md をご確認ください。"),
  );
  builder.pane.setStatus("working");
  migrator.pane.setStatus("blocked");
  return { planner, reviewer, builder, migrator, translator };
}

export function finishTheFix({ builder }: DemoAgents): void {
  builder
    .toolResult("Tests: 32 passed")
    .plan(FIX_PLAN, 3)
    .answer("Fixed: retries now reuse one idempotency key per order, so the card is charged once. All 32 tests pass.");
}

/** What the agents go on to do while the board is open, one step at a time. */
export function* afternoon({ planner, reviewer, builder, migrator, translator }: DemoAgents): Generator<unknown> {
  yield reviewer.prompt("The fix is in. Look again.").toolCall("npm test", { say: "Running the tests again." });
  yield migrator.toolResult("Applied 0007_refunds.sql");
  yield translator.prompt("返金の章も追加してください。");
  yield migrator.answer("Staging has the refunds table. Nothing else changed.");
  yield reviewer.toolResult("Tests: 32 passed").answer("Approved. The retry test passes and the diff is small.");
  yield builder.prompt("Merge it and push.").requestApproval("git push origin main", { say: "Merged locally." });
  yield translator.apiError("Quota exceeded for this model");
  yield planner.prompt("Where are we?");
  yield builder.toolResult("main -> main").answer("Pushed to main.");
  yield planner.answer("The fix and the migration are done. The translation stopped on a quota error.");
}
