AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: answerkey - trusted answers to three contest problems, over HTTP, direct invoke and S3

# The SAM CLI expands the YAML anchors (&name, *name, <<) before CloudFormation sees them.
Metadata:
  cfn-lint: {config: {ignore_checks: [W1100, W1101]}}

Parameters:
  ApiMemorySize:
    Description: MB for each function behind the API; 1769 buys one vCPU
    Type: Number
    Default: 1769
    MinValue: 512
    MaxValue: 10240
  BatchMemorySize:
    Description: MB for the function that solves uploads
    Type: Number
    Default: 3008
    MinValue: 512
    MaxValue: 10240
  ThrottleRate:
    Description: Requests a second that the API takes on each route that needs IAM
    Type: Number
    Default: 20
    MinValue: 1
  ThrottleBurst:
    Description: Requests that it takes at once
    Type: Number
    Default: 40
    MinValue: 1
  BatchConcurrency:
    Description: The most batch functions that run at once
    Type: Number
    Default: 5
    MinValue: 2
    MaxValue: 1000
  ExpiryDays:
    Description: Days until uploads and results expire; 0 keeps them
    Type: Number
    Default: 0
    MinValue: 0
  AlarmEmail:
    Description: Where alarms are sent; empty for nowhere
    Type: String
    Default: ""
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [1, 3, 7, 14, 30, 60, 90, 180, 365]
  WebPage:
    Description: Serve the web page, and the routes that take a link's token
    Type: String
    Default: "false"
    AllowedValues: ["false", "true"]
  AccessLogs:
    Description: Log each request; the account must already have a CloudWatch role for API Gateway
    Type: String
    Default: "false"
    AllowedValues: ["false", "true"]
  Tracing:
    Description: Trace the API and the functions with X-Ray
    Type: String
    Default: "false"
    AllowedValues: ["false", "true"]

Conditions:
  # MiniStack leaves a parameter a string where it needs a number, so the default is a literal.
  DefaultConcurrency: !Equals [!Ref BatchConcurrency, "5"]
  Expires: !Not [!Equals [!Ref ExpiryDays, "0"]]
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]
  HasWebPage: !Equals [!Ref WebPage, "true"]
  LogsAccess: !Equals [!Ref AccessLogs, "true"]
  Traces: !Equals [!Ref Tracing, "true"]

Globals:
  Function:
    Runtime: &runtime python3.13
    Architectures: [&architecture x86_64] # or arm64; shared/build_layer.py reads both anchors
    Handler: app.handler
    Layers: [!Ref SharedLayer]
    MemorySize: !Ref ApiMemorySize
    Timeout: 29
    Tracing: !If [Traces, Active, PassThrough]
    Environment:
      Variables:
        # Without this, glibc unmaps a request's buffers after each call, and new pages cost more than solving.
        GLIBC_TUNABLES: glibc.malloc.mmap_threshold=16777216:glibc.malloc.trim_threshold=33554432

Resources:
  SharedLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: *architecture
      WorkingDirectory: . # so that shared/build_layer.py can read this file
    Properties:
      ContentUri: shared/
      CompatibleRuntimes: [*runtime]
      CompatibleArchitectures: [*architecture]
      RetentionPolicy: Delete

  # The API, and one function for each problem

  Api:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      AlwaysDeploy: true # otherwise a change of WebPage alone would not reach the stage
      OpenApiVersion: 3.0.1 # otherwise SAM adds a second stage, named Stage and not throttled
      EndpointConfiguration: {Type: REGIONAL}
      BinaryMediaTypes: ["*/*"] # bodies arrive intact, whatever their encoding
      MinimumCompressionSize: 1024 # the gateway compresses replies, so the functions need not
      Auth:
        DefaultAuthorizer: AWS_IAM
        InvokeRole: NONE # callers need no right to invoke the functions themselves
      MethodSettings:
        - ResourcePath: /*
          HttpMethod: "*"
          ThrottlingRateLimit: !Ref ThrottleRate
          ThrottlingBurstLimit: !Ref ThrottleBurst
        # Anyone can reach the next three routes, so their throttles bound what a stranger can
        # cost. docs/reference/web.md has the arithmetic, and tests/deployment/test_bill.py checks it.
        - !If # a browser does not retry the page itself, so the burst has room for reloads
          - HasWebPage
          - {ResourcePath: /~1app, HttpMethod: GET, ThrottlingRateLimit: 1, ThrottlingBurstLimit: 220}
          - !Ref AWS::NoValue
        - !If # each opening of the page makes one GET here
          - HasWebPage
          - {ResourcePath: "/~1link~1{proxy+}", HttpMethod: GET, ThrottlingRateLimit: 3, ThrottlingBurstLimit: 200}
          - !Ref AWS::NoValue
        - !If
          - HasWebPage
          - {ResourcePath: "/~1link~1{proxy+}", HttpMethod: POST, ThrottlingRateLimit: 5, ThrottlingBurstLimit: 30}
          - !Ref AWS::NoValue
      TracingEnabled: !If [Traces, true, false]
      AccessLogSetting: !If
        - LogsAccess
        - DestinationArn: !Sub arn:${AWS::Partition}:logs:${AWS::Region}:${AWS::AccountId}:log-group:${ApiLogs}
          Format: >-
            {"id": "$context.requestId", "time": "$context.requestTime",
            "caller": "$context.identity.userArn", "ip": "$context.identity.sourceIp",
            "route": "$context.httpMethod $context.resourcePath", "status": "$context.status",
            "milliseconds": "$context.responseLatency"}
        - !Ref AWS::NoValue
      GatewayResponses:
        DEFAULT_4XX: &problem-document
          ResponseParameters:
            Headers: {Content-Type: "'application/problem+json'"}
          ResponseTemplates:
            application/json: >-
              {"type": "about:blank", "code": "$context.error.responseType",
              "detail": $context.error.messageString}
        DEFAULT_5XX: *problem-document

  ApiErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      <<: &alarm
        Period: 300
        EvaluationPeriods: 1
        ComparisonOperator: GreaterThanThreshold
        TreatMissingData: notBreaching
        AlarmActions: [!Ref AlarmTopic]
      AlarmDescription: The API answered 5xx. A function failed, or Lambda throttled it.
      Namespace: AWS/ApiGateway
      MetricName: 5XXError
      Dimensions: [{Name: ApiName, Value: !Ref AWS::StackName}] # SAM names the API after the stack
      Statistic: Sum
      Threshold: 0

  ApiLogs: &log-group
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  RateLimiterLogs: *log-group
  RateLimiterFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/rate_limiter/
      Role: !GetAtt ProblemRole.Arn
      LoggingConfig: {LogGroup: !Ref RateLimiterLogs}
      Events:
        Describe: {Type: Api, Properties: {<<: &get {RestApiId: !Ref Api, Method: get}, Path: /rate-limiter}}
        Solve: {Type: Api, Properties: {<<: &post {RestApiId: !Ref Api, Method: post}, Path: /rate-limiter/solve}}
        Validate: {Type: Api, Properties: {<<: *post, Path: /rate-limiter/validate}}
        Check: {Type: Api, Properties: {<<: *post, Path: /rate-limiter/check}}
        Explain: {Type: Api, Properties: {<<: *post, Path: /rate-limiter/explain}}
  RateLimiterErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      <<: &errors
        <<: *alarm
        AlarmDescription: The function crashed, timed out or ran out of memory.
        Namespace: AWS/Lambda
        MetricName: Errors
        Statistic: Sum
        Threshold: 0
      Dimensions: [{Name: FunctionName, Value: !Ref RateLimiterFunction}]

  CoffeeBreakLogs: *log-group
  CoffeeBreakFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/coffee_break/
      Role: !GetAtt ProblemRole.Arn
      LoggingConfig: {LogGroup: !Ref CoffeeBreakLogs}
      Events:
        Describe: {Type: Api, Properties: {<<: *get, Path: /coffee-break}}
        Solve: {Type: Api, Properties: {<<: *post, Path: /coffee-break/solve}}
        Validate: {Type: Api, Properties: {<<: *post, Path: /coffee-break/validate}}
        Check: {Type: Api, Properties: {<<: *post, Path: /coffee-break/check}}
        Explain: {Type: Api, Properties: {<<: *post, Path: /coffee-break/explain}}
  CoffeeBreakErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties: {<<: *errors, Dimensions: [{Name: FunctionName, Value: !Ref CoffeeBreakFunction}]}

  MexanizationLogs: *log-group
  MexanizationFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/mexanization/
      Role: !GetAtt ProblemRole.Arn
      LoggingConfig: {LogGroup: !Ref MexanizationLogs}
      Events:
        Describe: {Type: Api, Properties: {<<: *get, Path: /mexanization}}
        Solve: {Type: Api, Properties: {<<: *post, Path: /mexanization/solve}}
        Validate: {Type: Api, Properties: {<<: *post, Path: /mexanization/validate}}
        Check: {Type: Api, Properties: {<<: *post, Path: /mexanization/check}}
        Explain: {Type: Api, Properties: {<<: *post, Path: /mexanization/explain}}
  MexanizationErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties: {<<: *errors, Dimensions: [{Name: FunctionName, Value: !Ref MexanizationFunction}]}

  ProblemRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: &trust-lambda
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}
      ManagedPolicyArns: &x-ray !If
        - Traces
        - [!Sub "arn:${AWS::Partition}:iam::aws:policy/AWSXRayDaemonWriteAccess"]
        - !Ref AWS::NoValue
      Policies:
        - PolicyName: least-privilege
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["logs:CreateLogStream", "logs:PutLogEvents"]
                Resource:
                  - !GetAtt RateLimiterLogs.Arn
                  - !GetAtt CoffeeBreakLogs.Arn
                  - !GetAtt MexanizationLogs.Arn

  # Uploads: the bucket notifies the queue, which feeds the batch function

  Bucket:
    Type: AWS::S3::Bucket
    DependsOn: UploadQueuePolicy # S3 tests the destination when the notification is set
    Properties:
      BucketEncryption: &encryption
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration: &private
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      OwnershipControls: &ownership
        Rules: [{ObjectOwnership: BucketOwnerEnforced}]
      VersioningConfiguration: {Status: Enabled} # lets the batch function identify the newest upload, even a deleted one
      LifecycleConfiguration:
        Rules:
          - Id: expiry
            Status: Enabled
            NoncurrentVersionExpiration: {NoncurrentDays: 15} # outlasts any queued message
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 1}
            # S3 takes only one of these two. Expiry by age removes delete markers too.
            ExpirationInDays: !If [Expires, !Ref ExpiryDays, !Ref AWS::NoValue]
            ExpiredObjectDeleteMarker: !If [Expires, !Ref AWS::NoValue, true]
      NotificationConfiguration: &notify-queue
        QueueConfigurations:
          - Event: s3:ObjectCreated:*
            Queue: !GetAtt UploadQueue.Arn
            Filter:
              S3Key:
                Rules: [{Name: prefix, Value: inputs/}]

  BucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref Bucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - <<: &tls-only
              Sid: TlsOnly
              Effect: Deny
              Principal: "*"
              Action: s3:*
              Condition:
                Bool: {"aws:SecureTransport": "false"}
            Resource: [!GetAtt Bucket.Arn, !Sub "${Bucket.Arn}/*"]

  UploadQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 5400 # six times the function's timeout; the handler shortens it
      # This is shorter than the dead-letter queue's, since a message keeps its age when it moves there.
      MessageRetentionPeriod: 604800
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt DeadLetterQueue.Arn
        maxReceiveCount: 5

  UploadQueuePolicy:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues: [!Ref UploadQueue]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: s3.amazonaws.com}
            Action: sqs:SendMessage
            Resource: !GetAtt UploadQueue.Arn
            # Naming the bucket here would make a dependency cycle.
            Condition:
              StringEquals: {"aws:SourceAccount": !Ref "AWS::AccountId"}

  DeadLetterQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  BatchLogs: *log-group
  BatchFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/batch/
      Role: !GetAtt BatchRole.Arn
      LoggingConfig: {LogGroup: !Ref BatchLogs}
      MemorySize: !Ref BatchMemorySize
      Timeout: 900
      EphemeralStorage: {Size: 10240} # room for a zip of tests and the zip of its answers
      Environment:
        Variables:
          UPLOAD_QUEUE: !Ref UploadQueue
          DEAD_LETTER_QUEUE: !Ref DeadLetterQueue
          LINK_BUCKET: !If [HasWebPage, !Ref LinkBucket, !Ref AWS::NoValue]
      Events:
        Uploads:
          Type: SQS
          Properties:
            Queue: !GetAtt UploadQueue.Arn
            BatchSize: 1 # so that a slow upload holds up no other
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: !If [DefaultConcurrency, 5, !Ref BatchConcurrency]}
        Sweep:
          Type: Schedule
          Properties: {Schedule: rate(1 hour), Input: '{"sweep": true}'}
  BatchErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties: {<<: *errors, Dimensions: [{Name: FunctionName, Value: !Ref BatchFunction}]}

  BatchRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *trust-lambda
      ManagedPolicyArns: *x-ray
      Policies:
        - PolicyName: least-privilege
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["logs:CreateLogStream", "logs:PutLogEvents"]
                Resource: !GetAtt BatchLogs.Arn
              - Effect: Allow
                Action:
                  - sqs:ReceiveMessage
                  - sqs:DeleteMessage
                  - sqs:GetQueueAttributes
                  - sqs:ChangeMessageVisibility # to retry soon after a failure
                  - sqs:SendMessage # to put back an upload, or to look at its results again later
                Resource: !GetAtt UploadQueue.Arn
              - Effect: Allow
                Action: sqs:ReceiveMessage
                Resource: !GetAtt DeadLetterQueue.Arn
              - Effect: Allow
                Action: s3:GetObject
                Resource: !Sub ${Bucket.Arn}/inputs/*
              - Effect: Allow
                Action: ["s3:GetObject", "s3:PutObject", "s3:DeleteObject"]
                Resource: !Sub ${Bucket.Arn}/results/*
              - Effect: Allow # without ListBucket, a missing key is a 403 and not a 404
                Action: ["s3:ListBucket", "s3:ListBucketVersions"]
                Resource: !GetAtt Bucket.Arn

  # Jobs for IAM callers: presigned uploads to the same bucket

  JobsLogs: *log-group
  JobsFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/web/
      Handler: webapp.iam_routes.handler
      Role: !GetAtt JobsRole.Arn
      LoggingConfig: {LogGroup: !Ref JobsLogs}
      Environment:
        Variables: {BUCKET: !Ref Bucket}
      Events:
        CreateRateLimiter: {Type: Api, Properties: {<<: *post, Path: /rate-limiter/jobs}}
        GetRateLimiter: {Type: Api, Properties: {<<: *get, Path: "/rate-limiter/jobs/{id}"}}
        CreateCoffeeBreak: {Type: Api, Properties: {<<: *post, Path: /coffee-break/jobs}}
        GetCoffeeBreak: {Type: Api, Properties: {<<: *get, Path: "/coffee-break/jobs/{id}"}}
        CreateMexanization: {Type: Api, Properties: {<<: *post, Path: /mexanization/jobs}}
        GetMexanization: {Type: Api, Properties: {<<: *get, Path: "/mexanization/jobs/{id}"}}
  JobsErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties: {<<: *errors, Dimensions: [{Name: FunctionName, Value: !Ref JobsFunction}]}

  JobsRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *trust-lambda
      ManagedPolicyArns: *x-ray
      Policies:
        - PolicyName: least-privilege
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - {<<: &log {Effect: Allow, Action: ["logs:CreateLogStream", "logs:PutLogEvents"]}, Resource: !GetAtt JobsLogs.Arn}
              - {Effect: Allow, Action: ["s3:PutObject", "s3:GetObject"], Resource: !Sub "${Bucket.Arn}/inputs/*/jobs/iam/*"}
              - {Effect: Allow, Action: "s3:GetObject", Resource: !Sub "${Bucket.Arn}/results/*/jobs/iam/*"}
              - {Effect: Allow, Action: "s3:ListBucket", Resource: !GetAtt Bucket.Arn}

  # The web page and its links. They use LinkBucket, and have no access to Bucket.

  WebLogs: {<<: *log-group, Condition: HasWebPage}
  WebFunction:
    Type: AWS::Serverless::Function
    Condition: HasWebPage
    Properties:
      CodeUri: functions/web/
      Handler: webapp.link_routes.handler
      Role: !GetAtt WebRole.Arn
      LoggingConfig: {LogGroup: !Ref WebLogs}
      Environment:
        Variables: {LINK_BUCKET: !Ref LinkBucket, LINK_TABLE: !Ref LinkTable}
      # The function checks a link's token itself, since an authorizer may run before the throttle.
      Events:
        Page: {Type: Api, Properties: {<<: *get, Path: /app, Auth: {Authorizer: NONE}}}
        Get: {Type: Api, Properties: {<<: *get, Path: "/link/{proxy+}", Auth: {Authorizer: NONE}}}
        Post: {Type: Api, Properties: {<<: *post, Path: "/link/{proxy+}", Auth: {Authorizer: NONE}}}
  WebErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasWebPage
    Properties: {<<: *errors, Dimensions: [{Name: FunctionName, Value: !Ref WebFunction}]}

  WebRole:
    Type: AWS::IAM::Role
    Condition: HasWebPage
    Properties:
      AssumeRolePolicyDocument: *trust-lambda
      ManagedPolicyArns: *x-ray
      Policies:
        - PolicyName: least-privilege
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - {<<: *log, Resource: !GetAtt WebLogs.Arn}
              - {Effect: Allow, Action: ["s3:PutObject", "s3:GetObject"], Resource: !Sub "${LinkBucket.Arn}/inputs/*"}
              - {Effect: Allow, Action: "s3:GetObject", Resource: !Sub "${LinkBucket.Arn}/results/*"}
              - {Effect: Allow, Action: "s3:ListBucket", Resource: !GetAtt LinkBucket.Arn}
              - {Effect: Allow, Action: "dynamodb:GetItem", Resource: !GetAtt LinkTable.Arn}
              - Effect: Allow # the function counts each link's use, and cannot make or change a link
                Action: dynamodb:UpdateItem
                Resource: !GetAtt LinkTable.Arn
                Condition:
                  ForAllValues:StringLike: {"dynamodb:LeadingKeys": ["use/*"]}

  LinkTable:
    Type: AWS::DynamoDB::Table
    Condition: HasWebPage
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions: [{AttributeName: id, AttributeType: S}]
      KeySchema: [{AttributeName: id, KeyType: HASH}]
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}

  LinkBucket:
    Type: AWS::S3::Bucket
    Condition: HasWebPage
    DependsOn: UploadQueuePolicy
    Properties:
      BucketEncryption: *encryption
      PublicAccessBlockConfiguration: *private
      OwnershipControls: *ownership
      NotificationConfiguration: *notify-queue
      LifecycleConfiguration: # the bucket keeps no versions, so uploading again takes no more space
        Rules: [{Id: expiry, Status: Enabled, ExpirationInDays: 3}]
      CorsConfiguration: # the signature grants access; naming the API here would make a cycle
        CorsRules: [{AllowedMethods: [GET, POST], AllowedOrigins: ["*"], MaxAge: 3600}]

  LinkBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Condition: HasWebPage
    Properties:
      Bucket: !Ref LinkBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement: [{<<: *tls-only, Resource: [!GetAtt LinkBucket.Arn, !Sub "${LinkBucket.Arn}/*"]}]

  BatchLinkPolicy:
    Type: AWS::IAM::Policy
    Condition: HasWebPage
    Properties:
      PolicyName: link-bucket
      Roles: [!Ref BatchRole]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "s3:GetObject", Resource: !Sub "${LinkBucket.Arn}/inputs/*"}
          - {Effect: Allow, Action: ["s3:GetObject", "s3:PutObject", "s3:DeleteObject"], Resource: !Sub "${LinkBucket.Arn}/results/*"}
          - {Effect: Allow, Action: ["s3:ListBucket", "s3:ListBucketVersions"], Resource: !GetAtt LinkBucket.Arn}

  AdminPolicy:
    Type: AWS::IAM::ManagedPolicy
    Condition: HasWebPage
    Properties:
      Description: Create, list and revoke answerkey's links
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: ["dynamodb:PutItem", "dynamodb:Scan", "dynamodb:DeleteItem"], Resource: !GetAtt LinkTable.Arn}
          - {Effect: Allow, Action: "cloudformation:DescribeStacks", Resource: !Ref AWS::StackId}

  # The users' policy, the alarms and the dashboard

  UserPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      # A new description would replace the policy, which users have attached.
      Description: Use answerkey's API, upload inputs and read results
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: execute-api:Invoke
            Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/v1/*
          - Effect: Allow
            Action: lambda:InvokeFunction
            Resource:
              - !GetAtt RateLimiterFunction.Arn
              - !GetAtt CoffeeBreakFunction.Arn
              - !GetAtt MexanizationFunction.Arn
          - Effect: Allow
            Action: ["s3:PutObject", "s3:GetObject", "s3:AbortMultipartUpload"]
            Resource: !Sub ${Bucket.Arn}/inputs/*
          - Effect: Allow
            Action: s3:GetObject
            Resource: !Sub ${Bucket.Arn}/results/*
          - Effect: Allow # so that a result not yet there is a 404; the bucket has no other prefix
            Action: s3:ListBucket
            Resource: !GetAtt Bucket.Arn
          - Effect: Allow # so that --stack can read the outputs
            Action: cloudformation:DescribeStacks
            Resource: !Ref AWS::StackId

  AlarmTopic:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties:
      TopicArn: !Ref AlarmTopic
      Protocol: email
      Endpoint: !Ref AlarmEmail

  DeadLetterAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      <<: *alarm
      AlarmDescription: An upload has used up its retries. Fix the cause, then redrive it.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt DeadLetterQueue.QueueName}]
      Statistic: Maximum
      Threshold: 0

  QueueAgeAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      <<: *alarm
      AlarmDescription: An upload has waited for longer than two full runs and four retries take.
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions: [{Name: QueueName, Value: !GetAtt UploadQueue.QueueName}]
      Statistic: Maximum
      Threshold: 2400

  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Properties:
      DashboardBody: !Sub |
        {"widgets": [
          {"type": "metric", "width": 8, "properties": {
            "title": "Requests", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
              ["AWS/ApiGateway", "Count", "ApiName", "${AWS::StackName}"],
              [".", "4XXError", ".", "."], [".", "5XXError", ".", "."]]}},
          {"type": "metric", "width": 8, "properties": {
            "title": "Latency", "region": "${AWS::Region}", "stat": "p50", "metrics": [
              ["AWS/ApiGateway", "Latency", "ApiName", "${AWS::StackName}"],
              ["...", {"stat": "p99"}]]}},
          {"type": "metric", "width": 8, "properties": {
            "title": "Batch function errors", "region": "${AWS::Region}",
            "annotations": {"alarms": ["${BatchErrorsAlarm.Arn}"]}}},
          {"type": "metric", "width": 8, "properties": {
            "title": "Uploads", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
              ["AWS/SQS", "NumberOfMessagesSent", "QueueName", "${UploadQueue.QueueName}"],
              [".", "NumberOfMessagesDeleted", ".", "."]]}},
          {"type": "metric", "width": 8, "properties": {
            "title": "Oldest waiting upload", "region": "${AWS::Region}",
            "annotations": {"alarms": ["${QueueAgeAlarm.Arn}"]}}},
          {"type": "metric", "width": 8, "properties": {
            "title": "Dead letters", "region": "${AWS::Region}",
            "annotations": {"alarms": ["${DeadLetterAlarm.Arn}"]}}}
        ]}

Outputs:
  ApiUrl:
    Description: The API's base address; requests must be signed
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}/v1
  BucketName:
    Description: Upload to inputs/PROBLEM/, and read from results/PROBLEM/
    Value: !Ref Bucket
  UserPolicyArn:
    Description: Attach it to those who use the stack
    Value: !Ref UserPolicy
  DeadLetterQueueArn:
    Description: The source of a redrive
    Value: !GetAtt DeadLetterQueue.Arn
  RateLimiterFunctionName: {Description: For direct invoke, Value: !Ref RateLimiterFunction}
  CoffeeBreakFunctionName: {Description: For direct invoke, Value: !Ref CoffeeBreakFunction}
  MexanizationFunctionName: {Description: For direct invoke, Value: !Ref MexanizationFunction}
  AdminPolicyArn:
    Condition: HasWebPage
    Description: Attach it to those who make links
    Value: !Ref AdminPolicy
  LinkTableName: {Condition: HasWebPage, Description: For `answerkey link`, Value: !Ref LinkTable}
  LinkBucketName: {Condition: HasWebPage, Description: The uploads of links, Value: !Ref LinkBucket}
  DashboardName: {Description: In CloudWatch, Value: !Ref Dashboard}
