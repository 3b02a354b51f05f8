#!/bin/sh
# solve.sh API_URL PROBLEM FILE
# Needs curl 7.76 or later, AWS_REGION, and: eval "$(aws configure export-credentials --format env)"
set -eu
# The keys go in on standard input, where other users of the machine cannot see them.
curl --silent --show-error --fail-with-body --aws-sigv4 "aws:amz:$AWS_REGION:execute-api" \
    --data-binary "@$3" --config - "$1/$2/solve" <<END
user = "$AWS_ACCESS_KEY_ID:$AWS_SECRET_ACCESS_KEY"
${AWS_SESSION_TOKEN:+header = X-Amz-Security-Token:$AWS_SESSION_TOKEN}
END
