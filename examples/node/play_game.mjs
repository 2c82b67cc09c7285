// Plays a whole game between two bots as the owner of the bags, from the .proto files alone.
//
//   npm install && node play_game.mjs [HOST:PORT] [BOT]
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const [address = "127.0.0.1:50051", bot = "club"] = process.argv.slice(2);
const protos = fileURLToPath(new URL("../../protos", import.meta.url));
const definition = protoLoader.loadSync("damask_ai/v1/engine.proto", {
  includeDirs: [protos],
  enums: String,
  arrays: true,
  oneofs: true,
});
const { EngineService } = grpc.loadPackageDefinition(definition).damask_ai.v1;
const engine = new EngineService(address, grpc.credentials.createInsecure());
const call = (method, request) => promisify(engine[method]).call(engine, request, { deadline: Date.now() + 60_000 });

// A client with bags of its own would draw from those. This one asks what is left in them.
async function draw(position) {
  const { actions } = await call("ListActions", { position });
  let luck = Math.random();
  return actions.find((action) => (luck -= action.effect.probability) < 0) ?? actions.at(-1);
}

// The bot is sent only what its seat may see.
async function playTurn(position, seat) {
  const view = structuredClone(position.damask);
  for (const [index, other] of view.seats.entries()) {
    if (index + 1 !== seat) other.favours = other.favours.map(() => "FAVOUR_HIDDEN");
  }
  const { actions } = await call("PlayTurn", { position: { damask: view }, bot, seat });
  return actions;
}

let { position, awaiting } = await call("NewGame", { options: { players: "2" }, deal: false });
while (awaiting.next !== "result") {
  const actions = awaiting.next === "draws" ? [await draw(position)] : await playTurn(position, awaiting.seat);
  const reply = await call("ApplyActions", { position, actions });
  ({ position, awaiting } = reply);
  if (actions[0].damask.kind !== "cube") for (const event of reply.events) console.log(event.words);
}
console.log(`Final scores: ${awaiting.result.scores.map((score) => score.total ?? 0).join(", ")}`);
engine.close();
