/** Calls `onFile` for the file that is chosen in `input`. */
export function watchFileInput(input: HTMLInputElement, onFile: (file: File) => void): void {
  input.addEventListener('change', () => {
    for (const file of input.files ?? []) onFile(file);
    // Otherwise choosing the same file again would fire no change event.
    input.value = '';
  });
}

/** Calls `onFiles` with the files that are dropped anywhere on the page, and the node that they were dropped on. */
export function watchFileDrops(onFiles: (files: File[], target: Node) => void): void {
  addEventListener('dragover', (event) => event.preventDefault());
  const handleDrop = (event: DragEvent): void => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    onFiles(files, event.target as Node);
  };
  // The capture phase precedes the editor's own handler, which would paste the file's text.
  addEventListener('drop', handleDrop, { capture: true });
}

/**
 * Copies a file into memory. A `File` refers to the disk, and cannot be read again after the file has been edited.
 * A file over `maxByteCount` is returned as it is, for the caller to reject.
 */
export async function copyFile(file: File, maxByteCount: number): Promise<File> {
  if (file.size > maxByteCount) return file;
  const bytes = await file.bytes().catch((cause) => {
    throw new Error(
      `${file.name} cannot be read. If it is a file that has changed or moved, choose it again.`,
      { cause },
    );
  });
  return new File([bytes], file.name);
}
