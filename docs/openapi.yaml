openapi: 3.0.3
info:
  title: answerkey
  version: "1"
  description: >-
    Trusted answers to three contest problems. Any request body may be gzipped, and a successful
    response is gzipped for a client that sends `Accept-Encoding: gzip`.
servers:
  - url: https://{api}.execute-api.{region}.amazonaws.com/v1
    description: The stack's ApiUrl output
    variables:
      api: {default: example}
      region: {default: us-east-1}
security:
  - sigv4: []

paths:
  /{problem}:
    parameters: [{$ref: "#/components/parameters/problem"}]
    get:
      operationId: describe
      summary: The problem's format, limits and samples
      responses:
        "200":
          description: The description
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Description"}
        4XX: {$ref: "#/components/responses/Refusal"}
        5XX: {$ref: "#/components/responses/Refusal"}

  /{problem}/solve:
    parameters: [{$ref: "#/components/parameters/problem"}]
    post:
      operationId: solve
      summary: The answer to an input
      requestBody: {$ref: "#/components/requestBodies/Input"}
      responses:
        "200":
          description: The answer; JSON if the request was JSON
          content:
            text/plain:
              schema: {type: string}
            application/json:
              schema:
                type: object
                required: [output]
                properties:
                  output: {type: string}
                  notice:
                    type: string
                    description: >-
                      The lines that were skipped as titles, if any. Check and explain have it too,
                      and every such reply has it in the header `Notice`, percent-encoded
        4XX: {$ref: "#/components/responses/Refusal"}
        5XX: {$ref: "#/components/responses/Refusal"}

  /{problem}/validate:
    parameters: [{$ref: "#/components/parameters/problem"}]
    post:
      operationId: validate
      summary: Whether an input keeps to the judge's limits and exact layout
      requestBody: {$ref: "#/components/requestBodies/Input"}
      responses:
        "200":
          description: The findings, for a valid input and an invalid one alike
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Validation"}
        4XX: {$ref: "#/components/responses/Refusal"}
        5XX: {$ref: "#/components/responses/Refusal"}

  /{problem}/check:
    parameters: [{$ref: "#/components/parameters/problem"}]
    post:
      operationId: check
      summary: A verdict on a contestant's output
      requestBody:
        required: true
        content:
          application/json:
            schema:
              description: Each field may instead be a file's bytes, as `<name>_base64`
              type: object
              required: [input, output]
              properties:
                input: {type: string}
                output: {type: string}
                answer: {type: string, description: "If it is not answerkey's, the reply is 400"}
            example: {input: "1\n2\n8 0\n", output: "8 3\n"}
      responses:
        "200":
          description: The verdict, whichever it is
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Verdict"}
        4XX: {$ref: "#/components/responses/Refusal"}
        5XX: {$ref: "#/components/responses/Refusal"}

  /{problem}/explain:
    parameters:
      - $ref: "#/components/parameters/problem"
      - {name: case, in: query, schema: {type: integer, minimum: 1, default: 1}, example: 1}
      - {name: at, in: query, required: true, schema: {type: integer, minimum: 1}, example: 2}
    post:
      operationId: explain
      summary: How one answer is reached, and why none is better
      requestBody: {$ref: "#/components/requestBodies/Input"}
      responses:
        "200":
          description: These fields, and the problem's own, which find-a-wrong-answer.md lists
          content:
            application/json:
              schema:
                type: object
                required: [case, at, answer, truncated]
                properties:
                  case: {type: integer}
                  at: {type: integer}
                  answer: {$ref: "#/components/schemas/Number"}
                  truncated: {type: boolean}
        4XX: {$ref: "#/components/responses/Refusal"}
        5XX: {$ref: "#/components/responses/Refusal"}

  /{problem}/jobs:
    parameters: [{$ref: "#/components/parameters/problem"}]
    post:
      operationId: createJob
      summary: A presigned upload, for an input or a zip of tests of any allowed size
      parameters:
        - {name: name, in: query, description: A name that ends in .zip means a test set, schema: {type: string}}
        - {name: size, in: query, description: The most bytes that the upload may have, schema: {type: integer, minimum: 0}}
        - {name: lang, in: query, description: "The language of the job's messages: en or ru", schema: {type: string}}
      responses:
        "201":
          description: POST a form with `upload.fields` and then `file` to `upload.url`
          content:
            application/json:
              schema:
                type: object
                required: [id, status_path, upload]
                properties:
                  id: {type: string}
                  status_path: {type: string, description: Relative to the API's address}
                  upload:
                    type: object
                    properties:
                      url: {type: string}
                      fields: {type: object, additionalProperties: {type: string}}
                      max_bytes: {type: integer}
                      expires_in: {type: integer}
        4XX: {$ref: "#/components/responses/Refusal"}
        5XX: {$ref: "#/components/responses/Refusal"}

  /{problem}/jobs/{id}:
    parameters:
      - {$ref: "#/components/parameters/problem"}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: getJob
      summary: The job's status and, at its end, its record and a presigned download
      responses:
        "200":
          description: The status
          content:
            application/json:
              schema:
                type: object
                required: [id, status, record, download]
                properties:
                  id: {type: string}
                  status: {type: string, enum: [waiting, solving, solved, failed]}
                  record: {type: object, nullable: true}
                  download:
                    type: object
                    nullable: true
                    properties:
                      url: {type: string}
                      bytes: {type: integer}
                      expires_in: {type: integer}
        4XX: {$ref: "#/components/responses/Refusal"}
        5XX: {$ref: "#/components/responses/Refusal"}

components:
  securitySchemes:
    sigv4:
      type: apiKey
      in: header
      name: Authorization
      description: AWS Signature Version 4, for the service `execute-api`

  parameters:
    problem:
      name: problem
      in: path
      required: true
      schema: {type: string, enum: [coffee-break, mexanization, rate-limiter]}

  requestBodies:
    Input:
      description: No body is an empty input
      content:
        text/plain:
          schema: {type: string}
          example: "1\n2\n8 0\n"
        application/json:
          schema: {$ref: "#/components/schemas/Input"}
          example: {input: "1\n2\n8 0\n"}

  responses:
    Refusal:
      description: >-
        An RFC 9457 problem document: 400 for a bad input, 413 for one that must go through S3,
        and from the gateway 403 (unsigned, or no such route) and 429 (throttled).
        Retry 429, 500, 502 and 503 with backoff: a throttled Lambda reaches the client as 500
      content:
        application/problem+json:
          schema:
            type: object
            required: [detail]
            properties:
              type: {type: string}
              title: {type: string}
              status: {type: integer}
              code: {type: string, description: "The kind of refusal; api.md lists them"}
              detail: {type: string}
              line: {type: integer, minimum: 1}
              column: {type: integer, minimum: 1}
              case: {type: integer, minimum: 1}

  schemas:
    Number:
      description: A whole number, as a string because it may pass 2^53
      type: string
      pattern: "^[0-9]+$"

    Input:
      type: object
      properties:
        input: {type: string, description: Judge text}
        input_base64: {type: string, description: "Instead of `input`, a file's bytes"}
      oneOf: [{required: [input]}, {required: [input_base64]}]

    Description:
      type: object
      required: [problem, summary, source, format, limits, rules, service_limits, samples]
      properties:
        problem: {type: string}
        summary: {type: string}
        source: {type: string}
        format: {type: string}
        limits:
          type: array
          items:
            type: object
            required: [name, min, max]
            properties:
              name: {type: string}
              min: {$ref: "#/components/schemas/Number"}
              max: {$ref: "#/components/schemas/Number"}
        time_limit: {type: number, description: The judge's seconds}
        memory_limit: {type: integer, description: The judge's MB}
        subtasks:
          description: In order; each lowers some limits, and may add rules
          type: array
          items:
            type: object
            required: [points, limits, rules]
            properties:
              points: {type: integer}
              limits:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string}
                    max: {$ref: "#/components/schemas/Number"}
              rules: {type: array, items: {type: string}}
        statements:
          description: By language; each has a title, and a story, input and output in Markdown
          type: object
          additionalProperties: {type: object, additionalProperties: {type: string}}
        shapes:
          type: array
          items: {type: object, properties: {name: {type: string}, summary: {type: string}}}
        rules: {type: array, items: {type: string}}
        service_limits:
          type: object
          properties:
            values: {type: integer}
            bytes: {type: integer}
        samples:
          type: array
          items:
            type: object
            required: [input, output]
            properties:
              input: {type: string}
              output: {type: string}

    Validation:
      type: object
      required: [valid, violations, bounds]
      properties:
        valid: {type: boolean}
        violations:
          type: array
          items:
            description: The first violation of its kind, and how many lines have one
            type: object
            required: [kind, detail, line, case, count]
            properties:
              kind: {type: string}
              detail: {type: string}
              line: {type: integer}
              case: {type: integer, nullable: true}
              count: {type: integer}
        bounds:
          type: array
          items:
            type: object
            required: [name, min, max, least, most, reaches_min, reaches_max]
            properties:
              name: {type: string}
              min: {$ref: "#/components/schemas/Number"}
              max: {$ref: "#/components/schemas/Number"}
              least: {type: string, nullable: true}
              most: {type: string, nullable: true}
              reaches_min: {type: boolean}
              reaches_max: {type: boolean}

    Verdict:
      type: object
      required: [verdict, detail, case, position, expected, found, input, explain]
      properties:
        verdict: {type: string, enum: [accepted, wrong_answer, unreadable_output]}
        detail: {type: string}
        case: {type: integer, nullable: true}
        position: {type: integer, nullable: true}
        expected: {type: string, nullable: true}
        found: {type: string, nullable: true}
        input: {type: string, nullable: true, description: The faulty case alone; null if over 4 MB}
        explain: {type: string, nullable: true, description: The command that explains it}
