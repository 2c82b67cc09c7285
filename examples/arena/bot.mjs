// An entrant as a program: damask-ai match 'program:command="node examples/arena/bot.mjs"' random
// It mounts a damask when it can, and otherwise plays at random. So it plays any game.
import { createInterface } from "node:readline";

for await (const line of createInterface({ input: process.stdin })) {
  const { actions } = JSON.parse(line);
  const mount = actions.find((action) => action.text.startsWith("mount"));
  const action = mount ?? actions[Math.floor(Math.random() * actions.length)];
  console.log(action.text);
}
