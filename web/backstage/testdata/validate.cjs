// Reads a file of entities as Backstage does, and prints them as JSON if Backstage would take them all.
const model = require("@backstage/catalog-model");
const yaml = require("yaml");

const policy = model.EntityPolicies.allOf([
  new model.DefaultNamespaceEntityPolicy(),
  new model.SchemaValidEntityPolicy(),
  new model.NoForeignRootFieldsEntityPolicy(),
  new model.FieldFormatEntityPolicy(),
]);
const validators = {
  Component: model.componentEntityV1alpha1Validator,
  API: model.apiEntityV1alpha1Validator,
  Group: model.groupEntityV1alpha1Validator,
};

const read = async (document) => {
  if (document.errors.length) throw document.errors[0];
  const entity = await policy.enforce(document.toJSON());
  if (!(await validators[entity.kind].check(entity))) throw new Error(`${entity.metadata.name} is no ${entity.kind}`);
  const whole = (defaultKind) => (ref) => model.stringifyEntityRef(model.parseEntityRef(ref, { defaultKind, defaultNamespace: "default" }));
  const { owner, providesApis = [], consumesApis = [], definition } = entity.spec;
  return {
    ref: model.stringifyEntityRef(entity),
    owner: owner && whole("group")(owner),
    provides: providesApis.map(whole("api")),
    consumes: consumesApis.map(whole("api")),
    links: entity.metadata.links?.map(({ url }) => url),
    definition,
  };
};

const documents = yaml.parseAllDocuments(require("node:fs").readFileSync(0, "utf8"));
Promise.all(documents.map(read)).then((entities) => console.log(JSON.stringify(entities)));
