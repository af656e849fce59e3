#!/bin/sh
set -e
day=${1:-$(date +%F)}
pig -x local -param DAY="$day" clean.pig
pig -x local -param DAY="$day" revenue.pig
