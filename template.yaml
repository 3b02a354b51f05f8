AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: answerkey - trusted answers to three contest problems, over HTTP, direct invoke and S3

Parameters:
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [1, 3, 7, 14, 30, 60, 90, 180, 365]

Globals:
  Function:
    Runtime: python3.13
    Architectures: [x86_64]
    Handler: app.handler
    Layers: [!Ref SharedLayer]
    MemorySize: 1769
    Timeout: 29

Resources:
  SharedLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: x86_64
    Properties:
      ContentUri: shared/
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [x86_64]
      RetentionPolicy: Delete

  # The API, and one function a problem

  Api:
    Type: AWS::Serverless::Api
    Properties:
      StageName: v1
      OpenApiVersion: 3.0.1 # or SAM adds a second stage, named Stage and not throttled
      EndpointConfiguration: {Type: REGIONAL}
      BinaryMediaTypes: ["*/*"] # bodies arrive intact, whatever their encoding
      Auth:
        DefaultAuthorizer: AWS_IAM
        InvokeRole: NONE # callers need no right to invoke the functions themselves
      MethodSettings:
        - ResourcePath: /*
          HttpMethod: "*"
          ThrottlingRateLimit: 20
          ThrottlingBurstLimit: 40
      GatewayResponses:
        REQUEST_TOO_LARGE:
          ResponseParameters:
            Headers: {Content-Type: "'application/problem+json'"}
          ResponseTemplates:
            application/json: >-
              {"type": "about:blank", "title": "Content Too Large", "status": 413,
              "detail": "upload the input to the stack's S3 bucket as inputs/PROBLEM/NAME"}
        DEFAULT_4XX:
          ResponseParameters:
            Headers: {Content-Type: "'application/problem+json'"}
          ResponseTemplates:
            application/json: '{"type": "about:blank", "detail": $context.error.messageString}'
        DEFAULT_5XX:
          ResponseParameters:
            Headers: {Content-Type: "'application/problem+json'"}
          ResponseTemplates:
            application/json: '{"type": "about:blank", "detail": $context.error.messageString}'

  RateLimiterFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/rate_limiter/
      Role: !GetAtt RateLimiterRole.Arn
      LoggingConfig: {LogGroup: !Ref RateLimiterLogs}
      Events:
        Describe: {Type: Api, Properties: {RestApiId: !Ref Api, Method: get, Path: /rate-limiter}}
        Solve: {Type: Api, Properties: {RestApiId: !Ref Api, Method: post, Path: /rate-limiter/solve}}
        Validate: {Type: Api, Properties: {RestApiId: !Ref Api, Method: post, Path: /rate-limiter/validate}}

  RateLimiterRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}
      Policies:
        - PolicyName: least-privilege
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["logs:CreateLogStream", "logs:PutLogEvents"]
                Resource: !GetAtt RateLimiterLogs.Arn

  RateLimiterLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  CoffeeBreakFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/coffee_break/
      Role: !GetAtt CoffeeBreakRole.Arn
      LoggingConfig: {LogGroup: !Ref CoffeeBreakLogs}
      Events:
        Describe: {Type: Api, Properties: {RestApiId: !Ref Api, Method: get, Path: /coffee-break}}
        Solve: {Type: Api, Properties: {RestApiId: !Ref Api, Method: post, Path: /coffee-break/solve}}
        Validate: {Type: Api, Properties: {RestApiId: !Ref Api, Method: post, Path: /coffee-break/validate}}

  CoffeeBreakRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}
      Policies:
        - PolicyName: least-privilege
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["logs:CreateLogStream", "logs:PutLogEvents"]
                Resource: !GetAtt CoffeeBreakLogs.Arn

  CoffeeBreakLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  MexanizationFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/mexanization/
      Role: !GetAtt MexanizationRole.Arn
      LoggingConfig: {LogGroup: !Ref MexanizationLogs}
      Events:
        Describe: {Type: Api, Properties: {RestApiId: !Ref Api, Method: get, Path: /mexanization}}
        Solve: {Type: Api, Properties: {RestApiId: !Ref Api, Method: post, Path: /mexanization/solve}}
        Validate: {Type: Api, Properties: {RestApiId: !Ref Api, Method: post, Path: /mexanization/validate}}

  MexanizationRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}
      Policies:
        - PolicyName: least-privilege
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["logs:CreateLogStream", "logs:PutLogEvents"]
                Resource: !GetAtt MexanizationLogs.Arn

  MexanizationLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  # Uploads: the bucket notifies the queue, which feeds the batch function

  Bucket:
    Type: AWS::S3::Bucket
    DependsOn: UploadQueuePolicy # S3 tests the destination when the notification is set
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      OwnershipControls:
        Rules: [{ObjectOwnership: BucketOwnerEnforced}]
      VersioningConfiguration: {Status: Enabled} # names the newest upload even after a deletion
      LifecycleConfiguration:
        Rules:
          - Id: leftovers
            Status: Enabled
            NoncurrentVersionExpiration: {NoncurrentDays: 15} # outlasts any queued message
            ExpiredObjectDeleteMarker: true
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 1}
      NotificationConfiguration:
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
          - Sid: TlsOnly
            Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt Bucket.Arn, !Sub "${Bucket.Arn}/*"]
            Condition:
              Bool: {"aws:SecureTransport": "false"}

  UploadQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 1080 # six times the batch function's timeout
      MessageRetentionPeriod: 604800 # shorter than the dead letters', whose clock does not restart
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

  BatchFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/batch/
      Role: !GetAtt BatchRole.Arn
      LoggingConfig: {LogGroup: !Ref BatchLogs}
      MemorySize: 3008
      Timeout: 180
      Events:
        Uploads:
          Type: SQS
          Properties:
            Queue: !GetAtt UploadQueue.Arn
            BatchSize: 10
            FunctionResponseTypes: [ReportBatchItemFailures]

  BatchRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}
      Policies:
        - PolicyName: least-privilege
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["logs:CreateLogStream", "logs:PutLogEvents"]
                Resource: !GetAtt BatchLogs.Arn
              - Effect: Allow
                Action: ["sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"]
                Resource: !GetAtt UploadQueue.Arn
              - Effect: Allow
                Action: s3:GetObject
                Resource: !Sub ${Bucket.Arn}/inputs/*
              - Effect: Allow
                Action: ["s3:GetObject", "s3:PutObject", "s3:DeleteObject"]
                Resource: !Sub ${Bucket.Arn}/results/*
              - Effect: Allow # without ListBucket, a missing key is a 403 and not a 404
                Action: ["s3:ListBucket", "s3:ListBucketVersions"]
                Resource: !GetAtt Bucket.Arn

  BatchLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

Outputs:
  ApiUrl:
    Description: The API's base address; requests must be signed
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}/v1
  BucketName:
    Description: Upload to inputs/PROBLEM/, and read from results/PROBLEM/
    Value: !Ref Bucket
