// Tells public package registries from those that may hold a company's own packages.
import type { Ecosystem } from './entry';

/** Each ecosystem's registry, its open mirrors, and the open ones of large projects. */
const PUBLIC_HOSTS = new Set(
  `registry.npmjs.org registry.npmjs.com registry.yarnpkg.com registry.npmmirror.com registry.npm.taobao.org npm.jsr.io
  pypi.org pypi.python.org test.pypi.org files.pythonhosted.org download.pytorch.org www.piwheels.org pypi.nvidia.com
  pypi.tuna.tsinghua.edu.cn mirrors.aliyun.com
  repo.maven.apache.org repo1.maven.org repo.maven.org central.sonatype.com oss.sonatype.org s01.oss.sonatype.org
  repository.apache.org maven.google.com dl.google.com plugins.gradle.org repo.spring.io repository.jboss.org
  maven.repository.redhat.com packages.confluent.io repo.eclipse.org maven.aliyun.com
  proxy.golang.org goproxy.io goproxy.cn api.nuget.org www.nuget.org nuget.org packagist.org repo.packagist.org
  rubygems.org index.rubygems.org gems.ruby-china.com`.split(/\s+/),
);

/**
 * Matches well-known open-source groups. Maven's repositories check who owns a group, so no company's private package
 * is in one of these.
 */
const PUBLIC_GROUP = new RegExp(
  `^(?:${[
    'org\\.(?:apache|springframework|eclipse|hibernate|jboss|glassfish|junit|mockito|assertj|slf4j|postgresql|yaml)',
    'org\\.(?:projectlombok|jetbrains|bouncycastle|flywaydb|liquibase|testcontainers|thymeleaf|webjars|jsoup|json)',
    'com\\.(?:google\\.(?:guava|code|protobuf|inject)|fasterxml|h2database|mysql|squareup|thoughtworks\\.xstream|zaxxer)',
    'io\\.(?:netty|micrometer|quarkus|grpc|projectreactor|jsonwebtoken|swagger|undertow|vertx)',
    'ch\\.qos|jakarta|javax|junit|log4j|mysql|commons-[a-z]+',
    'androidx|com\\.android|com\\.google\\.(?:android|firebase|dagger)|io\\.ktor',
  ].join('|')})[.:]`,
);

/** The names that only a well-known owner can publish under. */
const WELL_KNOWN: Partial<Record<Ecosystem, RegExp>> = {
  Maven: PUBLIC_GROUP,
  Go: /^(stdlib$|((google\.)?golang\.org|go\.uber\.org|(sigs\.)?k8s\.io|go\.opentelemetry\.io|cloud\.google\.com)\/)/,
  NuGet: /^(System\.|Microsoft\.(AspNetCore|EntityFrameworkCore|Extensions|NET|NETCore)\b|Newtonsoft\.Json$)/i,
};

/** Anything that is not the address of a public registry, such as a variable or a folder, may be private. */
export function isPublicRegistry(address: unknown): boolean {
  return typeof address === 'string' && URL.canParse(address) && PUBLIC_HOSTS.has(new URL(address).hostname);
}

export function isWellKnown(ecosystem: Ecosystem, name: string): boolean {
  return WELL_KNOWN[ecosystem]?.test(name) ?? false;
}
