// The text of small maps.
import { plainImage, Project } from "./support.mjs";

/** A brush of eight lines, whose first face is its top. */
export function box(low, high, texture = "wall") {
  const faces = ["011 111 101", "000 100 110", "011 001 000", "110 100 101", "111 011 010", "100 000 001"];
  const point = (digits) => `( ${[...digits].map((digit, axis) => (digit === "1" ? high : low)[axis]).join(" ")} )`;
  return `{\n${faces.map((face) => `${face.split(" ").map(point).join(" ")} ${texture} 0 0 0 1 1\n`).join("")}}\n`;
}

export function entity(className, keys = {}, brushes = "") {
  const lines = Object.entries({ classname: className, ...keys }).map(([key, value]) => `"${key}" "${value}"\n`);
  return `{\n${lines.join("")}${brushes}}\n`;
}

export const floor = box([-256, -256, -16], [256, 256, 0], "floor");

/** A closed room, but for a doorway in its +x wall. */
export const room =
  floor +
  box([-144, -144, 128], [144, 144, 144]) +
  box([-144, -144, 0], [-128, 144, 128]) +
  box([-128, -144, 0], [128, -128, 128]) +
  box([-128, 128, 0], [128, 144, 128]) +
  box([128, -144, 0], [144, -32, 128]) +
  box([128, 32, 0], [144, 144, 128]);
export const portal = entity("portal", {}, box([134, -32, 0], [138, 32, 128], "NULL"));

/** A project with these files in data/, a green floor and red walls. It is being viewed. */
export async function viewed(test, files, ...words) {
  const project = new Project(test);
  project.write("data/floor.png", plainImage(20, 110, 20));
  project.write("data/wall.png", plainImage(110, 20, 20));
  for (const [name, text] of Object.entries(files)) project.write(`data/${name}`, text);
  await project.view(...words);
  return project;
}

export const isGreen = (red, green, blue) => green > 2 * red && green > 2 * blue;
export const isRed = (red, green, blue) => red > 2 * green && red > 2 * blue;
export const isBlue = (red, green, blue) => blue > 3 * red && blue > 3 * green;

export function lineOf(text, piece) {
  return text.split("\n").findIndex((line) => line.includes(piece)) + 1;
}
