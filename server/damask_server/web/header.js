// What a saved file says of the page's own settings. It is a comment, so the file stays a game file for any reader.

const VERSION = 1;
const HEADER = /^[ \t]*#[ \t]*damask-ai page (\d+):(.*)$/m;

/** JSON in ASCII, which no editor's encoding can spoil. @param {unknown} value */
const plain = (value) =>
  JSON.stringify(value).replace(/[^ -~]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** @param {Session} session @param {string} title */
export function withHeader({ text, seats, atTable }, title) {
  const settings = { title, atTable, seats: seats.map(({ bot, hidden }) => ({ bot, hidden })) };
  const names = seats.map(({ name }) => (name ? JSON.stringify(name) : "-")).join(", ");
  const line = seats.some(({ name }) => name) ? `names: ${names}\n` : "";
  return `# damask-ai page ${VERSION}: ${plain(settings)}\n${line}${text.replace(/^names: [^\n]*\n/m, "")}`;
}

/** @param {string} file @param {number} seatCount
 * @returns {{title: string, atTable: boolean, seats: Omit<Seat, "name">[]} | undefined} */
export function readHeader(file, seatCount) {
  const [, version, json = ""] = HEADER.exec(file) ?? [];
  if (!version) return;
  const fault = (/** @type {string} */ words) =>
    new Error(`its line "# damask-ai page" ${words}. Delete that line to open the game without its seats`);
  if (Number(version) !== VERSION) throw fault(`has version ${version}, and this page reads ${VERSION}`);
  try {
    const { title, atTable, seats } = JSON.parse(json);
    const isSeat = (/** @type {Seat} */ { bot, hidden }) => typeof bot === "string" && typeof hidden === "boolean";
    if (typeof title === "string" && typeof atTable === "boolean" && seats.length === seatCount && seats.every(isSeat))
      return { title, atTable, seats };
  } catch {
    throw fault("is damaged");
  }
  throw fault("does not fit the game");
}
