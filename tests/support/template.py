"""The template as CloudFormation sees it, after the SAM transform."""

import json
import re
from functools import cache

from samtranslator.parser.parser import Parser
from samtranslator.translator.translator import Translator
from samtranslator.yaml_helper import yaml_parse

from tests.support.files import ROOT

NO_VALUE = {"Ref": "AWS::NoValue"}


def source():
    """With each YAML alias made a copy, as `sam build` writes it."""
    return json.loads(json.dumps(yaml_parse((ROOT / "template.yaml").read_text())))


@cache
def translated():
    return translate()


def translate(**parameters):
    template = source()
    for resource in template["Resources"].values():
        for packaged in {"CodeUri", "ContentUri"} & resource.get("Properties", {}).keys():
            resource["Properties"][packaged] = "s3://packaged/code.zip"
    return json.loads(json.dumps(Translator({}, Parser()).translate(template, parameters)))


def properties(name):
    return translated()["Resources"][name]["Properties"]


def of_type(kind):
    found = translated()["Resources"]
    return {name: found[name]["Properties"] for name in found if found[name]["Type"] == kind}


def decide(node, **conditions):
    """Takes a branch of each If, and drops the properties that then have no value."""
    match node:
        case {"Fn::If": [name, yes, no]}:
            return decide(yes if conditions[name] else no, **conditions)
        case dict():
            decided = {key: decide(value, **conditions) for key, value in node.items()}
            return {k: value for k, value in decided.items() if value != NO_VALUE}
        case list():
            return [value for item in node if (value := decide(item, **conditions)) != NO_VALUE]
    return node


def resolve(node, names):
    """Fills in Ref, GetAtt and Sub from `names`."""
    match node:
        case {"Ref": name}:
            return names[name]
        case {"Fn::GetAtt": path}:
            return names[".".join(path)]
        case {"Fn::Sub": text}:
            return re.sub(r"\$\{(.+?)}", lambda found: names[found[1]], text)
        case dict():
            return {key: resolve(value, names) for key, value in node.items()}
        case list():
            return [resolve(value, names) for value in node]
    return node
