#!/bin/sh
# Takes SWAT's call and prints its verdict line. Other options go to `beanproof verify`.
set -u
beanproof=$(dirname -- "$(readlink -f -- "$0")")/beanproof

property=
for argument; do
    shift
    case $argument in
        -v | --version) exec "$beanproof" --version ;;
        *.[pP][rR][pP]) property=$argument ;;
        *) set -- "$@" "$argument" ;;
    esac
done
if [ -z "$property" ]; then
    echo "error: no .prp file was given. Usage: run-swat.sh [OPTIONS] PROPERTY.prp FOLDER..." >&2
    exit 2
fi

out=.
if [ ! -w . ]; then
    out=$(mktemp -d) || exit 2
    echo "note: this folder is read-only, so the witnesses and stats.json go to $out" >&2
fi
result=$("$beanproof" verify --json --property="$property" --stats "$out/stats.json" \
    --witness "$out/witness.graphml" --witness "$out/witness.yml" "$@")

case $result in
    '{"verdict":"safe"'*) verdict=OK ;;
    '{"verdict":"violation"'*) verdict=ERROR ;;
    '{"verdict":"unknown"'*) verdict=DONT-KNOW ;;
    *) exit 2 ;;
esac
# Scripts look for a verdict anywhere in the output, and the result may quote a program that has `status == OK`.
printf '%s\n' "$result" | sed 's/== /==\\u0020/g'
printf '[VERDICT %s] == %s\n' "${property##*/}" "$verdict"
