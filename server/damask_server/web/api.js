// The public HTTP API. The server keeps nothing between calls, so while it is away a call simply waits and retries.

import { notify } from "./dom.js";
import { preferences } from "./store.js";

const RETRY_MILLISECONDS = 1000;
const HEAD_BYTES = 5;
const END_OF_STREAM = 2;

/** For a request whose reply's position is read only as text. */
export const TEXT_ONLY = { form: "POSITION_FORM_TEXT" };

/** The server has answered, and said no. */
export class Refusal extends Error {}

let isAway = false;

/** @param {number} milliseconds @param {AbortSignal} [signal] */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}

/** @param {{code?: string, message?: string}} error */
function failure({ code, message = "" }) {
  if (code === "unauthenticated") return new Refusal("This server needs its token. Open the link that it printed.");
  const passes = code === undefined || (/unavailable|resource_exhausted/.test(code) && /retry|shutting/.test(message));
  return passes ? new Error(message) : new Refusal(message);
}

/** @template T @param {() => Promise<T>} attempt @param {AbortSignal} [signal] @returns {Promise<T>} */
async function patiently(attempt, signal) {
  for (;;) {
    try {
      const reply = await attempt();
      signal?.throwIfAborted();
      return reply;
    } catch (error) {
      if (error instanceof Refusal || signal?.aborted) throw error;
      if (!isAway) notify("The server is not answering. Your game is safe, and goes on when the server is back.");
      isAway = true;
      await pause(RETRY_MILLISECONDS, signal);
    }
  }
}

/** @param {string} method @param {string} type @param {BodyInit} body @param {AbortSignal} [signal] */
async function post(method, type, body, signal) {
  const headers = new Headers({ "Content-Type": type });
  if (preferences.token) headers.set("Authorization", `Bearer ${preferences.token}`);
  const response = await fetch(`damask_ai.v1.EngineService/${method}`, { method: "POST", headers, body, signal });
  const error = response.ok ? undefined : failure(await response.json());
  if (isAway && (!error || error instanceof Refusal)) {
    isAway = false;
    notify();
  }
  if (error) throw error;
  return response;
}

/** @type {<M extends keyof Replies>(method: M, request: object, signal?: AbortSignal) => Promise<Replies[M]>} */
export const call = (method, request, signal) =>
  patiently(async () => (await post(method, "application/json", JSON.stringify(request), signal)).json(), signal);

/** @param {ReadableStream<Uint8Array>} body */
async function* envelopes(body) {
  const reader = body.getReader();
  let bytes = new Uint8Array();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    bytes = Uint8Array.from([...bytes, ...chunk.value]);
    while (bytes.length >= HEAD_BYTES) {
      const end = HEAD_BYTES + new DataView(bytes.buffer).getUint32(1);
      if (bytes.length < end) break;
      yield { flags: bytes[0], message: JSON.parse(new TextDecoder().decode(bytes.subarray(HEAD_BYTES, end))) };
      bytes = bytes.slice(end);
    }
  }
}

/**
 * A stream that breaks starts again from its first reply.
 * @template {keyof Replies} M
 * @param {M} method @param {object} request @param {(reply: Replies[M]) => void} receive @param {AbortSignal} signal
 */
export function stream(method, request, receive, signal) {
  const json = new TextEncoder().encode(JSON.stringify(request));
  const head = new DataView(new ArrayBuffer(HEAD_BYTES));
  head.setUint32(1, json.length);
  return patiently(async () => {
    const { body } = await post(method, "application/connect+json", new Blob([head, json]), signal);
    for await (const { flags, message } of body ? envelopes(body) : []) {
      signal.throwIfAborted();
      if (flags !== END_OF_STREAM) receive(message);
      else if (message.error) throw failure(message.error);
      else return;
    }
    throw new Error("The stream was cut off");
  }, signal);
}

/** The reply's position is only text, unless `fields` has another `form`.
 * @param {string} text @param {string[]} moves @param {object} fields @param {AbortSignal} [signal] */
export function apply(text, moves, fields, signal) {
  const actions = moves.map((move) => ({ text: move }));
  return call("ApplyActions", { position: { text }, actions, ...TEXT_ONLY, ...fields }, signal);
}

/** The game file as one seat knows it. @param {string} text @param {number} viewer @param {AbortSignal} [signal] */
export const viewOf = async (text, viewer, signal) => (await apply(text, [], { viewer }, signal)).position.text;

/** Whether a level was asked to play a game that has none. @param {unknown} error */
export const lacksWeights = (error) => error instanceof Refusal && error.message.includes("no weights");
