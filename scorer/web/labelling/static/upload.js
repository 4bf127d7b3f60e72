// Photos that are dropped on the page, or chosen on a phone.

import { $, api, complain } from "./common.js";
import { words } from "./words.js";

const MOST_FILES = 500;

export function addUploads(mostBytes, onAdded, onZip) {
  const megabytes = Math.round(mostBytes / 2 ** 20);
  const limits = words.uploadLimits(MOST_FILES, megabytes);

  async function upload(files) {
    complain(files.length > MOST_FILES ? limits : "");
    if (files.length > MOST_FILES) return;
    const faults = [];
    const counts = { added: 0, waiting: 0, labelled: 0, discarded: 0 };
    for (const [at, file] of files.entries()) {
      $("#saving").textContent = words.uploading(at + 1, files.length);
      try {
        if (file.size > mostBytes) throw new Error(words.tooLarge(file.name, megabytes));
        const { was } = await api("POST", `uploads?${new URLSearchParams({ name: file.name })}`, file);
        counts[was ?? "added"] += 1;
      } catch (error) {
        faults.push(error.message);
      }
    }
    $("#saving").textContent = Object.entries(counts)
      .filter(([, number]) => number)
      .map(([outcome, number]) => words.uploaded[outcome](number))
      .join(" · ");
    await onAdded();
    complain([...new Set(faults)].join(" "));
  }

  $("#upload-limits").textContent = limits;
  $("#add-photos").onclick = () => $("#photos").click();
  $("#photos").onchange = ({ target }) => {
    upload([...target.files]);
    target.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const files = [...event.dataTransfer.files];
    if (files.length === 1 && /\.zip$/i.test(files[0].name)) onZip(files[0]);
    else if (files.length) upload(files);
  });
}
