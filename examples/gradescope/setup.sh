#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail

# Keep the languages that your course uses.
apt-get update
apt-get install -y g++ default-jdk-headless python3 libarchive-tools

install -m 755 /autograder/source/cotejo /usr/local/bin/cotejo
cotejo --version
