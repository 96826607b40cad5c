import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";

import { Button } from "./Button";

interface Props {
  accept?: string | undefined;
  onPick: (files: File[]) => void;
  children: ComponentChildren;
}

export function FilePicker({ accept, onPick, children }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button onClick={() => input.current?.click()}>{children}</Button>
      <input
        ref={input}
        type="file"
        accept={accept}
        multiple
        hidden
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // Otherwise the same file, changed since, could not be picked again.
          currentTarget.value = "";
          onPick(files);
        }}
      />
    </>
  );
}
