// Bounds checks for the checked build, in which scripts/check-accesses.js passes every raw access through this file.
// An access is valid if it lies in the static data, an arena or an allocation, with its padding. Allocations and arenas
// are separated by gaps that belong to none. The shipped build contains none of this.

/** The size of those gaps. */
export const GAP_BYTES: usize = ASC_NO_ASSERT ? 0 : 4096;
/** A bit for each 64-byte line of the 4 GB address space: whether the line is valid. */
export const VALID_LINES_BYTES: usize = ASC_NO_ASSERT ? 0 : 8 << 20;
/** The static data lies from here up to `__heap_base`, so an access through a null address is invalid. */
const STATIC_DATA_START = usize(ASC_MEMORY_BASE);

export function resetValidLines(): void {
  if (ASC_NO_ASSERT) return;
  memory.fill(__heap_base, 0, VALID_LINES_BYTES);
}

export function markValid(address: usize, byteCount: usize): void {
  if (ASC_NO_ASSERT) return;
  for (let line = address >> 6; line <= (address + byteCount - 1) >> 6; line++) {
    const bitsAddress = __heap_base + (line >> 3);
    store<u8>(bitsAddress, load<u8>(bitsAddress) | (1 << u8(line & 7)));
  }
}

/** Traps unless `byteCount` bytes from `address + offset` are valid. Returns `address`. */
export function checkAccess(address: usize, offset: usize, byteCount: usize): usize {
  const start = u64(address) + u64(offset);
  if (start >= STATIC_DATA_START && start + byteCount <= __heap_base) return address;
  for (let line = start >> 6; byteCount > 0 && line <= (start + byteCount - 1) >> 6; line++)
    assert(line < 1 << 26 && load<u8>(__heap_base + usize(line >> 3)) & (1 << u8(line & 7)));
  return address;
}

export function copyChecked(destination: usize, source: usize, byteCount: usize): void {
  memory.copy(checkAccess(destination, 0, byteCount), checkAccess(source, 0, byteCount), byteCount);
}

export function fillChecked(destination: usize, value: u8, byteCount: usize): void {
  memory.fill(checkAccess(destination, 0, byteCount), value, byteCount);
}
