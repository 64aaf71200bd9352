#!/bin/sh
# Takes the pictures that the README and the docs show. "make screenshots" runs it.
set -eu

mkdir -p docs/images
shoot() {
	name=$1
	shift
	go run ./tools/workshop/screenshot -o "docs/images/$name.png" "$@"
}

drill='#/lessons/finding-the-shuffles/be-the-scheduler'
answer='5*click=css:[data-do="lesson.reveal"]'
shoot lesson "$drill" "$answer"
shoot lesson.zh "?lang=zh$drill" "$answer"
shoot playground '#/playground' click=Examples 'click=css:[data-arg="textbook scala"]' \
	click=tab:Cluster 'choose=css:[data-change=depth]=>2' '26*click=Step' 'click=css:#outline .shuffle'
