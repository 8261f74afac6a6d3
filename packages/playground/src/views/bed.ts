import { formatBedLine, formatField } from 'viterbi-hmm/io';
import type { Result } from '../decoding/messages.js';
import { downloadFile } from './download.js';

/** Every segment of every record, as `decode --output bed --confidence` writes them. */
export function downloadBed({ states, records }: Result): void {
  const fields = states.map(formatField);
  const texts = records.map(({ name, bed }) => {
    const id = formatField(name);
    const lines = bed?.state.map((state, index) =>
      formatBedLine(
        id,
        { state: fields[state], start: bed.start[index], end: bed.end[index] },
        bed.confidence[index],
      ),
    );
    return lines?.join('') ?? '';
  });
  downloadFile('segments.bed', new Blob(texts));
}
