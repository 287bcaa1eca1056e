/* The version of the library: of every scheme, of the CMake and Python packages, and of a bundle.
 *
 * A scheme's header must compile without this folder, so `python -m scripts.tables` copies the
 * version there, as SABER_VERSION, MLKEM_VERSION and so on. It also derives the number. */
#ifndef SABER_VERSION_H
#define SABER_VERSION_H

#define SABER_VERSION "2.0.0"
#define SABER_VERSION_NUMBER 20000 /* 10000 * major + 100 * minor + patch */

#endif
