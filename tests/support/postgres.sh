#!/bin/sh
# Runs a PostgreSQL server for a test or the benchmark, on loopback.
#
# Usage: postgres.sh FOLDER (create PORT PASSWORD | start | crash | tls | sql URL TEXT)
set -eu
programs=$("${PG_CONFIG:-pg_config}" --bindir)
cd "$1"

# PostgreSQL refuses to run as root.
as_owner() {
  if [ "$(id -u)" = 0 ]; then setpriv --reuid=65534 --regid=65534 --clear-groups "$@"; else "$@"; fi
}

case $2 in
  create)
    if [ "$(id -u)" = 0 ]; then chown 65534 .; fi
    echo "$4" | as_owner tee password > /dev/null
    as_owner "$programs/initdb" --no-sync --encoding=UTF8 --locale=C --username=askpanel --pwfile=password \
      --auth=scram-sha-256 data > /dev/null
    printf '%s\n' "port = $3" "listen_addresses = '127.0.0.1'" "unix_socket_directories = ''" >> data/postgresql.conf
    ;;
  start) as_owner "$programs/pg_ctl" start --silent --wait --pgdata=data --log=log < /dev/null > /dev/null 2>&1 || { cat log >&2; exit 1; } ;;
  # It writes nothing more, so its next start recovers as after a crash.
  crash) as_owner "$programs/pg_ctl" stop --silent --wait --pgdata=data --mode=immediate ;;
  # From its next start it has a certificate for localhost, signed by authority.pem.
  tls)
    certify() { as_owner openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256 "$@"; }
    certify -subj /CN=authority -keyout authority.key -out authority.pem
    certify -subj /CN=localhost -keyout data/server.key -out data/server.crt -CA authority.pem -CAkey authority.key \
      -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE
    echo "ssl = on" >> data/postgresql.conf
    ;;
  sql) "$programs/psql" --no-psqlrc --quiet --tuples-only --no-align --set=ON_ERROR_STOP=1 --command="$4" "$3" ;;
  *) echo "no such command: $2" >&2; exit 2 ;;
esac
