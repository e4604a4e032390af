#!/usr/bin/env bash
# Backs the world up into /backups, under the time in UTC, and deletes all but the newest $KEEP.
set -euo pipefail
cd /backups

# A job that is started by hand may overlap the schedule's.
exec 9>.lock
flock 9
# So that its name differs from that of the one before.
sleep 1

name=$(date -u +%Y-%m-%dT%H-%M-%SZ)
rm -rf .unfinished
mkdir .unfinished
farfield backup --out .unfinished/world
[[ $VERIFY == false ]] || farfield log verify --data .unfinished/world --scratch .unfinished
mv -T .unfinished/world "$name"
rm -r .unfinished
sync -f .

backups=(????-??-??T??-??-??Z)
for ((i = 0; i < ${#backups[@]} - KEEP; i++)); do rm -r -- "${backups[i]}"; done
printf 'kept %s\n' ????-??-??T??-??-??Z
