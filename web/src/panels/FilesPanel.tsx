import type { JSX } from "preact";

import { Button } from "../controls/Button";
import { attempt } from "../state/notice";
import { batchOfFiles, openFile } from "../state/open";

/** Files that were dropped together, to go from one to another. */
export function FilesPanel(): JSX.Element | null {
  const { files, reading } = batchOfFiles.value;
  if (files.length === 0) return null;
  const close = (): void => void (batchOfFiles.value = { files: [], reading });
  return (
    <section class="card">
      <h2>Your files</h2>
      <div class="corner">
        <Button icon="close" label="Close the list" kind="plain" onClick={close} />
      </div>
      <div class="links">
        {files.map((file, index) => (
          <button key={index} onClick={() => attempt(openFile(file, reading))}>
            {file.name}
          </button>
        ))}
      </div>
    </section>
  );
}
