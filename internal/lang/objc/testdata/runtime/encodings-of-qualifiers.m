#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Remote : NSObject
@property long double wide;
@end

@implementation Remote
- (oneway void)send:(in bycopy id)item text:(in const char *)text reply:(out int *)reply both:(byref inout id *)both {}
- (bycopy NSString *)name { return @"remote"; }
@end

int main(void) { @autoreleasepool {
    SEL send = @selector(send:text:reply:both:);
    Method method = class_getInstanceMethod(Remote.class, send);
    char type[8];
    method_getArgumentType(method, 4, type, sizeof type);
    printf("%s %s\n", method_getTypeEncoding(method), type);

    Remote *remote = [Remote new];
    NSMethodSignature *signature = [remote methodSignatureForSelector:send];
    printf("%s %lu %d %d\n", signature.methodReturnType, signature.methodReturnLength, signature.isOneway, [remote methodSignatureForSelector:@selector(name)].isOneway);
    printf("%s\n", NSGetSizeAndAlignment("Vv@:", NULL, NULL));

    NSInvocationOperation *operation = [[NSInvocationOperation alloc] initWithTarget:remote selector:@selector(name) object:nil];
    [operation start];
    NSLog(@"%@ %@", operation.result, [remote valueForKey:@"name"]);

    remote.wide = 1.5;
    printf("%s %s %s %Lg\n", @encode(long double), @encode(typeof(1.0 + remote.wide)), property_getAttributes(class_getProperty(Remote.class, "wide")), remote.wide);
} }
