// Plays Carcassonne against a bot and draws the final table. It knows no rule, and reads no game file or notation.
//
//   npm install && npm run build && npm start -- [URL] [BOT] [PICTURE.svg]
import { writeFile } from "node:fs/promises";
import { createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { draw } from "./draw.js";
import { CarcassonneTerrain } from "./gen/damask_ai/v1/carcassonne_pb.js";
import { type Action, EngineService, type Event, type Position, PositionForm } from "./gen/damask_ai/v1/engine_pb.js";

const [baseUrl = "http://127.0.0.1:8080", bot = "club", file = "carcassonne.svg"] = process.argv.slice(2);
const engine = createClient(EngineService, createConnectTransport({ baseUrl, defaultTimeoutMs: 60_000 }));
const names = ["Example", bot];
const OUR_SEAT = 1;
// The server makes the draws, and replies with typed positions only. One seed serves the whole game.
const always = { form: PositionForm.TYPED, deal: true, seed: 7n };

/** A site would let a person choose. This seat takes the most points now, or else the most valuable feature. */
async function choose(position: Position | undefined): Promise<Action["typed"] | undefined> {
  const { actions } = await engine.listActions({ position, form: PositionForm.NONE });
  const worth = ({ effect }: Action) => {
    if (effect?.typed.case !== "carcassonne") return 0;
    const { points, feature } = effect.typed.value;
    return 10 * (points[OUR_SEAT - 1] ?? 0) + (feature?.worth ?? 0);
  };
  return actions.toSorted((one, other) => worth(other) - worth(one))[0]?.typed;
}

/** Where a site would animate, this says in words of its own what is scored. */
function tell({ kind, points, typed }: Event) {
  if (typed.case !== "carcassonne" || !["feature_scored", "final_scored"].includes(kind)) return;
  const { feature, pieces, seats } = typed.value;
  if (!feature) return;
  const what = `${CarcassonneTerrain[feature.terrain].toLowerCase()} of ${feature.size}`;
  const returning = kind === "feature_scored" ? `; ${pieces.length} back in hand` : "";
  for (const seat of seats) console.log(`${names[seat - 1]} +${points} for a ${what}${returning}`);
}

let { position, awaiting } = await engine.newGame({ game: "carcassonne", names, ...always });
while (awaiting?.next.case === "seat") {
  const seat = awaiting.next.value;
  const reply =
    seat === OUR_SEAT
      ? await engine.applyActions({ position, seat, actions: [{ typed: await choose(position) }], ...always })
      : await engine.playTurn({ position, seat, bot, ...always });
  reply.events.forEach(tell);
  ({ position, awaiting } = reply);
}
if (awaiting?.next.case !== "result" || position?.typed.case !== "carcassonne") throw new Error("the game did not end");

await writeFile(file, draw(position.typed.value, position.names));
console.log(`Final scores: ${awaiting.next.value.scores.map((score) => score.total).join(", ")}`);
console.log(`The table is in ${file}`);
