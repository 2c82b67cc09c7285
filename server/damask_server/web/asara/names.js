// Asara's pieces between the protocol's enums, the notation and words.

export const COLOURS = ["brown", "green", "red", "black", "white"];
export const SHAPES = ["base", "trunk", "window", "turret"];
export const BUYERS = ["A", "B", "C", "D", "E"];
export const UNSEEN = "?";

/** @type {Record<string, string>} */
export const TITLES = {
  bases: "Bases",
  trunks: "Trunks",
  windows: "Windows",
  turrets: "Turrets",
  circle: "Building circle",
  bank: "Bank",
  spies: "Spies",
  caliph: "Caliph",
  coffer: "Coffer",
};

/** An enum's last word, such as "red"; empty if it is unspecified. @param {string} value */
export const wordOf = (value) => value.replace(/^.*_(UNSPECIFIED)?/, "").toLowerCase();

/** @param {string} value */
export const letterOf = (value) => wordOf(value).replace("hidden", UNSEEN).toUpperCase();

/** @param {string} letter */
export const buyerEnum = (letter) => `ASARA_BUYER_${letter.replace(UNSEEN, "HIDDEN") || "UNSPECIFIED"}`;

/** @param {string} letter */
export const buyerWords = (letter) => (letter === UNSEEN ? "face-down buyer" : `buyer ${letter}`);

/** @param {string} area */
export const isMarket = (area) => SHAPES.includes(area.slice(0, -1));

/** A section's name in the notation, such as "red-base-gold". @param {AsaraSection} section */
export const nameOfSection = ({ colour, shape, gold }) => `${wordOf(colour)}-${wordOf(shape)}${gold ? "-gold" : ""}`;

/** @param {string} name */
export function partsOf(name) {
  const [colour = "", shape = "", gold] = name.split("-");
  return { colour, shape, gold: Boolean(gold) };
}

/** @param {string} name @returns {AsaraSection} */
export function sectionNamed(name) {
  const { colour, shape, gold } = partsOf(name);
  return { colour: `ASARA_COLOUR_${colour.toUpperCase()}`, shape: `ASARA_SHAPE_${shape.toUpperCase()}`, gold };
}

/** @param {string} name */
export const sectionWords = (name) => name.replace("-gold", " with gold").replace("-", " ");

/** Every section of some colours and shapes, in the order in which they are shown. @param {string[]} colours @param {string[]} shapes */
export const kindsOf = (colours, shapes) =>
  colours.flatMap((colour) => shapes.flatMap((shape) => [`${colour}-${shape}`, `${colour}-${shape}-gold`]));

const KINDS = kindsOf(COLOURS, SHAPES);

/** One of each kind among `sections` and `gone`, with its number among `sections`.
 * @param {AsaraSection[]} sections @param {AsaraSection[]} [gone] */
export function stacksOf(sections, gone = []) {
  const names = sections.map(nameOfSection);
  const prices = new Map([...sections, ...gone].map((each) => [nameOfSection(each), each.price ?? 0]));
  return KINDS.filter((name) => prices.has(name)).map((name) => ({
    name,
    price: prices.get(name) ?? 0,
    count: names.filter((each) => each === name).length,
  }));
}
