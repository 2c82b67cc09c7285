// Makes the call that each line of stdin orders, and prints its outcome as a line. Both are JSON.
//
//   node relay.mjs grpc-js|connect|grpc-web HOST:PORT GENERATED_MODULE
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { fromJson, toJson } from "@bufbuild/protobuf";
import { createClient } from "@connectrpc/connect";
import { createConnectTransport, createGrpcWebTransport } from "@connectrpc/connect-web";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const [name, address, generated] = process.argv.slice(2);

function grpcJs() {
  const includeDirs = [fileURLToPath(new URL("../../../protos", import.meta.url))];
  // With these two conversions, a message looks like protobuf's JSON.
  const definition = protoLoader.loadSync("damask_ai/v1/engine.proto", { includeDirs, enums: String, longs: String });
  const { EngineService } = grpc.loadPackageDefinition(definition).damask_ai.v1;
  const client = new EngineService(address, grpc.credentials.createInsecure());
  return ({ method, request, headers, timeoutMs }, signal, keep) =>
    new Promise((resolve, reject) => {
      const metadata = new grpc.Metadata();
      for (const [key, value] of Object.entries(headers)) metadata.set(key, value);
      const begin = client[method].bind(client, request, metadata, { deadline: Date.now() + timeoutMs });
      const fail = (error) => reject({ code: error.code, rawMessage: error.details });
      const call = client[method].responseStream
        ? begin().on("data", keep).on("error", fail).on("end", resolve)
        : begin((error, reply) => (error ? fail(error) : resolve(keep(reply))));
      signal.addEventListener("abort", () => call.cancel());
    });
}

async function connectWeb(createTransport) {
  const { EngineService } = await import(pathToFileURL(generated));
  const client = createClient(EngineService, createTransport({ baseUrl: `http://${address}` }));
  return async ({ method, request, headers, timeoutMs }, signal, keep) => {
    const { localName, methodKind, input, output } = EngineService.methods.find((each) => each.name === method);
    const call = client[localName](fromJson(input, request), { headers, timeoutMs, signal });
    for await (const reply of methodKind === "unary" ? [call] : call) keep(toJson(output, reply));
  };
}

const call = await {
  "grpc-js": grpcJs,
  connect: () => connectWeb(createConnectTransport),
  "grpc-web": () => connectWeb(createGrpcWebTransport),
}[name]();

for await (const line of createInterface({ input: process.stdin })) {
  const order = JSON.parse(line);
  const [cancel, replies] = [new AbortController(), []];
  if ("cancelMs" in order) setTimeout(() => cancel.abort(), order.cancelMs);
  const status = await call(order, cancel.signal, (reply) => replies.push(reply)).then(
    () => ({}),
    (error) => ({ code: grpc.status[error.code] ?? "UNKNOWN", message: error.rawMessage ?? String(error) }),
  );
  console.log(JSON.stringify({ replies, ...status }));
}
