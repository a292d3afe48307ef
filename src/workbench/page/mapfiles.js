// Generating, opening and saving maps.

import { ask, attempt, download } from "./api.js";
import { byId, field, offer, tell } from "./dom.js";
import { replaceDrawing } from "./editor.js";
import { change, state } from "./state.js";

/** @import { Catalogue } from "./api.js" */

export async function generate() {
  const request = { family: field("family").value || null, size: field("size").value, seed: field("map-seed").value };
  replaceDrawing((await ask("generate", request)).drawing);
  tell("");
}

/** @param {File} file @returns {Promise<{name: string, content: string}>} */
const encode = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: `${reader.result}`.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name}: cannot read it`));
    reader.readAsDataURL(file);
  });

/** @param {Catalogue} catalogue */
export function setUpMapFiles({ families, upload_bytes }) {
  /** @type {File[]} */
  let chosen = [];
  const open = async () => {
    try {
      if (chosen.reduce((bytes, file) => bytes + file.size, 0) > upload_bytes) {
        throw new Error(`${chosen[0].name}: over the workbench's limit of ${upload_bytes / 2 ** 20} MiB an upload`);
      }
      const [files, walls] = [await Promise.all(chosen.map(encode)), field("walls").value];
      const { drawing, program, notes } = await ask("open", { files, legend: field("legend").value, walls: walls ? [walls] : [] });
      if (drawing) replaceDrawing(drawing);
      else change({ program });
      tell(notes.join("\n"));
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      tell(message);
      byId("reading").hidden = !/try: +(legend|walls) =/.test(message);
    }
  };
  const choose = (/** @type {FileList | null | undefined} */ files) => {
    chosen = [...(files ?? [])];
    field("upload").value = field("legend").value = field("walls").value = "";
    if (chosen.length) open();
  };

  offer("family", [...families, ""], [...families, "empty"]);
  field("family").value = "terrain";
  byId("generate").onclick = byId("family").onchange = attempt(generate);
  byId("another").onclick = attempt(() => {
    field("map-seed").value = `${(Number(field("map-seed").value) || 0) + 1}`;
    return generate();
  });
  byId("open").onclick = () => byId("upload").click();
  byId("upload").onchange = () => choose(field("upload").files);
  byId("frame").ondragover = (event) => event.preventDefault();
  byId("frame").ondrop = (event) => {
    event.preventDefault();
    choose(event.dataTransfer?.files);
  };
  byId("reading").onsubmit = (event) => {
    event.preventDefault();
    open();
  };
  byId("save").onclick = attempt(() => download("save", { drawing: state.drawing, to: field("save-as").value }));
}
