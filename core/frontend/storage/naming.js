// The ids, names and link keys that tell datasets apart.

const MAX_NAME_LENGTH = 255;
const MAX_FILE_KEY_COUNT = 1000; // typed data get a new fingerprint with each cell

/** Returns 128 random bits in hexadecimal. `crypto.randomUUID` is undefined over plain HTTP. */
export function createId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function findUnused(first, usedValues, addSuffix) {
  let value = first;
  for (let number = 2; usedValues.includes(value); number++) value = addSuffix(number);
  return value;
}

/** Returns `name`, with a suffix if one of `otherRecords` has it. */
export function createDistinctName(name, otherRecords) {
  const base = name.trim().slice(0, MAX_NAME_LENGTH).toWellFormed() || "Untitled";
  const usedNames = otherRecords.map((record) => record.name);
  return findUnused(base, usedNames, (number) => `${base} (${number})`);
}

/**
 * Returns `fileKeys` with the key for `fingerprint` first. No key belongs to two datasets, so a link finds the dataset
 * that it was made with. Beyond the limit, the original key and the newest ones are kept.
 */
export function addFileKey(fileKeys, fingerprint, otherRecords) {
  const usedKeys = otherRecords.flatMap((record) => record.fileKeys);
  const key =
    fileKeys.find((existing) => existing.startsWith(fingerprint)) ??
    findUnused(fingerprint, usedKeys, (number) => `${fingerprint}-${number}`);
  const keys = [key, ...fileKeys.filter((existing) => existing !== key)];
  return keys.length > MAX_FILE_KEY_COUNT ? keys.toSpliced(-2, 1) : keys;
}
