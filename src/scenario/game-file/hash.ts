import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

/** Stands for the text of a program, whatever its line ends. WebCrypto is missing from a page served over plain HTTP. */
export const hashOf = (source: string): string => bytesToHex(sha256(utf8ToBytes(source.replaceAll('\r\n', '\n'))));
